// What every screen is made of: components, and Discord's markdown.

import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIComponentInContainer,
  type APIContainerComponent,
  type APIMediaGalleryComponent,
  type APIMessageTopLevelComponent,
  type APISectionComponent,
  type APITextDisplayComponent,
  ButtonStyle,
  ComponentType,
} from 'discord-api-types/v10';
import type { Game } from '../../games/game.js';
import type { TextKey, Translator } from '../../language/translator.js';
import { upTo } from '../../rules/board.js';
import { defineButton, NUMBER } from './button.js';

/** A message's components. They are plain objects, because builders would validate every button on every click. */
export type Screen = APIMessageTopLevelComponent[];

export type Button = APIButtonComponentWithCustomId;

/** Lines of text. A falsy entry is left out, so that a line can be made conditional with `&&`. */
export type Lines = readonly (string | false | null | undefined)[];

export const text = (...lines: Lines): APITextDisplayComponent => ({
  type: ComponentType.TextDisplay,
  content: lines.filter(Boolean).join('\n'),
});

/** Some lines of text, or a picture. */
export type Block = string | APIMediaGalleryComponent;

/** Like `text`, for lines among which there may be a picture. The lines on each side of it become one component. */
export function blocks(
  ...entries: readonly (Block | Lines[number])[]
): (APITextDisplayComponent | APIMediaGalleryComponent)[] {
  const made: (APITextDisplayComponent | APIMediaGalleryComponent)[] = [];
  for (const entry of entries) {
    if (!entry) continue;
    const last = made.at(-1);
    if (typeof entry !== 'string') made.push(entry);
    else if (last?.type === ComponentType.TextDisplay) last.content += `\n${entry}`;
    else made.push(text(entry));
  }
  return made;
}

export const button = (
  label: string,
  id: string,
  style: Button['style'] = ButtonStyle.Secondary,
  isDisabled = false,
): Button => ({ type: ComponentType.Button, style, label, custom_id: id, disabled: isDisabled || undefined });

export const row = (...buttons: (Button | false | undefined)[]): APIActionRowComponent<Button> => ({
  type: ComponentType.ActionRow,
  components: buttons.filter((item) => typeof item === 'object'),
});

/** Lays buttons out in rows of `width`. */
export const rowsOf = (buttons: readonly Button[], width: number): APIActionRowComponent<Button>[] =>
  upTo(Math.ceil(buttons.length / width)).map((index) => row(...buttons.slice(index * width, (index + 1) * width)));

/** Some lines with their button beside them. */
export const section = (accessory: Button, ...lines: Lines): APISectionComponent => ({
  type: ComponentType.Section,
  components: [text(...lines)],
  accessory,
});

export const card = (color: number, ...components: APIComponentInContainer[]): APIContainerComponent => ({
  type: ComponentType.Container,
  accent_color: color,
  components,
});

/** The same components, with no button that can be pressed. */
export const disabled = <Part extends object>(parts: readonly Part[]): Part[] =>
  parts.map((part) => {
    if ('custom_id' in part) return { ...part, disabled: true };
    return 'components' in part && Array.isArray(part.components)
      ? { ...part, components: disabled(part.components) }
      : part;
  });

/** The "no" to any question. The number only tells several such buttons on one message apart. */
export const DISMISS = defineButton('dismiss', { index: NUMBER });

/** Asks before something that cannot be undone. */
export const confirmationScreen = (t: Translator, question: string, yesLabel: TextKey, yesId: string): Screen => [
  text(question),
  row(button(t(yesLabel), yesId, ButtonStyle.Danger), button(t('button.cancel'), DISMISS.id({ index: 0 }))),
];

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

/** Discord's markdown, mentions, links and emoji are all made of ASCII punctuation, and a backslash disarms any of it. */
const PUNCTUATION = /[!-/:-@[-`{-~]/g;

/** The blocks that Unicode keeps for scripts that run from right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

const [ISOLATE, END_OF_ISOLATE] = ['\u2068', '\u2069'];

/** Makes a name that `cleanName` has passed show as it is written, and leave the rest of its line alone. */
export function plainText(name: string): string {
  const escaped = name.replace(PUNCTUATION, '\\$&');
  // Numbers that follow an Arabic or Hebrew name would otherwise be drawn in front of it.
  return RIGHT_TO_LEFT.test(name) ? `${ISOLATE}${escaped}${END_OF_ISOLATE}` : escaped;
}
