import {
  type APIInteraction,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  InteractionType,
} from 'discord-api-types/v10';
import { z } from 'zod';

// These schemas hold only the fields that the bot reads, so that Discord may add or change any others.

const snowflake = z.string().regex(/^\d{1,20}$/);
const permissions = z.string().regex(/^\d+$/);
const user = z.object({ id: snowflake });
const users = z.record(z.string(), user);

const channels = z.record(z.string(), z.object({ type: z.number(), app_permissions: permissions.nullish() }));

const OPTIONS_WITH_IDS = [ApplicationCommandOptionType.User, ApplicationCommandOptionType.Channel];

const option = z
  .object({
    type: z.number(),
    name: z.string(),
    value: z.union([z.string(), z.number(), z.boolean()]).optional(),
  })
  .refine(({ type, value }) => !OPTIONS_WITH_IDS.includes(type) || snowflake.safeParse(value).success);

const subcommand = z.object({ type: z.number(), name: z.string(), options: z.array(option).optional() });

const component = z.object({
  custom_id: z.string().nullish(),
  get components() {
    return z.array(component).optional();
  },
});

const commandData = z.discriminatedUnion('type', [
  z.object({
    type: z.literal(ApplicationCommandType.ChatInput),
    name: z.string(),
    options: z.array(subcommand).optional(),
    resolved: z.object({ users: users.optional(), channels: channels.optional() }).optional(),
  }),
  z.object({
    type: z.literal(ApplicationCommandType.User),
    name: z.string(),
    target_id: snowflake,
    resolved: z.object({ users }),
  }),
]);

const message = z.object({ id: snowflake, flags: z.number().optional(), components: z.array(component).optional() });

const common = z.object({
  id: snowflake,
  application_id: snowflake,
  token: z.string().regex(/^[!-~]+$/),
  locale: z.string(),
  guild_locale: z.string().nullish(),
  guild_id: snowflake.nullish(),
  channel_id: snowflake.nullish(),
  channel: z.object({ id: snowflake, type: z.number().optional() }).nullish(),
  member: z.object({ user, permissions: permissions.optional() }).nullish(),
  user: user.nullish(),
  app_permissions: permissions.nullish(),
  context: z.number().nullish(),
  message: message.nullish(),
});

const payload = z.discriminatedUnion('type', [
  z.object({ type: z.literal(InteractionType.Ping) }),
  common.extend({ type: z.literal(InteractionType.ApplicationCommand), data: commandData }),
  common.extend({
    type: z.literal(InteractionType.MessageComponent),
    data: z.object({ custom_id: z.string() }),
    message,
  }),
]);

/** Returns `undefined` unless the body is a well-formed PING, slash command, user command or click. */
export function parsePayload(body: Buffer): APIInteraction | undefined {
  try {
    const json: unknown = JSON.parse(body.toString());
    payload.parse(json);
    // The result of `parse` would lack the fields that the schemas leave out.
    return json as APIInteraction;
  } catch {
    return undefined;
  }
}
