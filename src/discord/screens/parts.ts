import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIContainerComponent,
  type APIMessageTopLevelComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
  MessageFlags,
  type RESTPostAPIChannelMessageJSONBody,
} from 'discord-api-types/v10';
import type { Game } from '../../games/game.js';
import { upTo } from '../../rules/board.js';
import { type ButtonId, writeButtonId } from './button-id.js';

/** A message's components. They are plain objects, because builders would validate every button on every click. */
export type Screen = APIMessageTopLevelComponent[];

export type Button = APIButtonComponentWithCustomId;

/** Lines of text. A falsy entry is left out, so that a line can be made conditional with `&&`. */
export type Lines = readonly (string | false | null | undefined)[];

export const text = (...lines: Lines): APITextDisplayComponent => ({
  type: ComponentType.TextDisplay,
  content: lines.filter(Boolean).join('\n'),
});

export const button = (
  label: string,
  id: ButtonId,
  style: Button['style'] = ButtonStyle.Secondary,
  isDisabled = false,
): Button => ({
  type: ComponentType.Button,
  style,
  label,
  custom_id: writeButtonId(id),
  disabled: isDisabled || undefined,
});

export const row = (...buttons: (Button | false | undefined)[]): APIActionRowComponent<Button> => ({
  type: ComponentType.ActionRow,
  components: buttons.filter((item) => typeof item === 'object'),
});

/** Lays buttons out in rows of `width`. */
export const rowsOf = (buttons: readonly Button[], width: number): APIActionRowComponent<Button>[] =>
  upTo(Math.ceil(buttons.length / width)).map((index) => row(...buttons.slice(index * width, (index + 1) * width)));

export const card = (color: number, ...components: APIComponentInContainer[]): APIContainerComponent => ({
  type: ComponentType.Container,
  accent_color: color,
  components,
});

export const mention = (userId: string): string => `<@${userId}>`;

export const bold = (line: string): string => `**${line}**`;

export const small = (line: string): string => line && `-# ${line}`;

export const codeBlock = (lines: string): string => `\`\`\`\n${lines}\n\`\`\``;

/** Discord shows this as "in 5 minutes", in each reader's language, and keeps it current. */
export const countdown = (time: number): string => `<t:${Math.ceil(time / 1000)}:R>`;

export function linkTo({ guildId, channelId, message }: Pick<Game, 'guildId' | 'channelId' | 'message'>): string {
  const channel = `https://discord.com/channels/${guildId ?? '@me'}/${channelId}`;
  return message.id ? `${channel}/${message.id}` : channel;
}

interface Audience {
  readonly isPrivate?: boolean;
  readonly ping?: readonly string[];
}

/** Every message passes through here, so none can ping by accident. */
export const messageOf = (screen: Screen, { isPrivate, ping }: Audience = {}): RESTPostAPIChannelMessageJSONBody => ({
  flags: MessageFlags.IsComponentsV2 | (isPrivate ? MessageFlags.Ephemeral : 0),
  components: screen,
  allowed_mentions: ping?.length ? { parse: [], users: [...ping] } : { parse: [] },
});

/** The same components, with no button that can be pressed. */
export const disabled = <Part extends object>(parts: readonly Part[]): Part[] =>
  parts.map((part) => {
    if ('custom_id' in part) return { ...part, disabled: true };
    return 'components' in part && Array.isArray(part.components)
      ? { ...part, components: disabled(part.components) }
      : part;
  });
