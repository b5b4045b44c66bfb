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
export const UNKNOWN_COMMAND = new ApiError(404, 10063, 'Unknown application command');
export const UNKNOWN_MESSAGE = new ApiError(404, 10008, 'Unknown Message');
export const UNKNOWN_WEBHOOK = new ApiError(404, 10015, 'Unknown Webhook');
export const UNKNOWN_INTERACTION = new ApiError(404, 10062, 'Unknown interaction');
export const ALREADY_ACKNOWLEDGED = new ApiError(400, 40060, 'Interaction has already been acknowledged.');
export const MISSING_ACCESS = new ApiError(403, 50001, 'Missing Access');
export const MISSING_PERMISSIONS = new ApiError(403, 50013, 'Missing Permissions');
export const LOCKED_THREAD = new ApiError(403, 160005, 'Thread is locked');
export const THREAD_EXISTS = new ApiError(400, 160004, 'A thread has already been created for this message');
export const WRONG_CHANNEL_TYPE = new ApiError(400, 50024, 'Cannot execute action on this channel type');
export const EXPIRED_TOKEN = new ApiError(401, 50027, 'Invalid Webhook Token');
export const INVALID_BODY = new ApiError(400, 50035, 'Invalid Form Body');
export const ARCHIVED_THREAD = new ApiError(400, 50083, 'Thread is archived');
export const UPLOADS_LIMITED = new ApiError(403, 400001, 'Access to file uploads has been limited for this guild');
export const BAD_GATEWAY = new ApiError(502, 0, 'Bad Gateway');

export const RATE_LIMITED = {
  status: 429,
  headers: { 'retry-after': '0.01', 'x-ratelimit-scope': 'user' },
  body: { message: 'You are being rate limited.', retry_after: 0.01, global: false },
};

export const globalRateLimit = (seconds) =>
  Object.assign(new ApiError(429, 0, 'You are being rate limited.'), {
    headers: { 'retry-after': String(seconds), 'x-ratelimit-global': 'true', 'x-ratelimit-scope': 'global' },
    body: { message: 'You are being rate limited.', retry_after: seconds, global: true },
  });

/** Cloudflare's answer to a banned address, which may or may not name a wait. */
export const banned = (seconds) => ({ status: 429, headers: seconds && { 'retry-after': String(seconds) } });

/** The connection is cut with no answer. */
export const DROPPED = { status: 0 };
