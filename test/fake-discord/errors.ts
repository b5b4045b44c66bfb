/** A refusal as Discord's API words it. It can be thrown by a route, or given to `api.fail`. */
export class ApiError extends Error {
  constructor(status, code, message) {
    super(message);
    this.status = status;
    this.code = code;
    this.body = { code, message };
  }
}

export const UNAUTHORIZED = new ApiError(401, 0, '401: Unauthorized');
export const UNKNOWN_CHANNEL = new ApiError(404, 10003, 'Unknown Channel');
export const UNKNOWN_MESSAGE = new ApiError(404, 10008, 'Unknown Message');
export const UNKNOWN_WEBHOOK = new ApiError(404, 10015, 'Unknown Webhook');
export const UNKNOWN_INTERACTION = new ApiError(404, 10062, 'Unknown interaction');
export const ALREADY_ACKNOWLEDGED = new ApiError(400, 40060, 'Interaction has already been acknowledged.');
export const MISSING_ACCESS = new ApiError(403, 50001, 'Missing Access');
export const EXPIRED_TOKEN = new ApiError(401, 50027, 'Invalid Webhook Token');
export const INVALID_BODY = new ApiError(400, 50035, 'Invalid Form Body');
export const ARCHIVED_THREAD = new ApiError(400, 50083, 'Thread is archived');
export const BAD_GATEWAY = new ApiError(502, 0, 'Bad Gateway');

export const RATE_LIMITED = {
  status: 429,
  headers: { 'retry-after': '0.01' },
  body: { message: 'You are being rate limited.', retry_after: 0.01, global: false },
};

/** The connection is cut with no answer. */
export const DROPPED = { status: 0 };
