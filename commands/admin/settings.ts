import { adminSubcommand, type ButtonHandler, forManagers } from '../../src/discord/commands/command.js';
import {
  boolean,
  choice,
  integer,
  language,
  string,
  textChannel,
  type ValuesOf,
} from '../../src/discord/commands/options.js';
import { ephemeral, refusal, update } from '../../src/discord/commands/reply.js';
import { parseColor } from '../../src/discord/screens/color.js';
import { parseEmoji } from '../../src/discord/screens/emoji.js';
import { missingPermissionsScreen } from '../../src/discord/screens/missing-permissions.js';
import { text } from '../../src/discord/screens/parts.js';
import { SETTING_NAMES, type SettingName, settingsScreen } from '../../src/discord/screens/settings.js';
import { themeOf } from '../../src/discord/screens/theme.js';
import { type ChosenSettings, MAX_GAMES_PER_CHANNEL, STYLES } from '../../src/games/settings.js';
import type { Translator } from '../../src/language/translator.js';
import { LEVELS } from '../../src/opponents/levels.js';
import { changePuzzleChannel, PUZZLE_CHANNEL, puzzleChannelLine } from '../../src/puzzles/channel-setting.js';
import { MARKS } from '../../src/rules/board.js';
import { VARIANTS } from '../../src/rules/variants.js';

const NAMES = Object.keys(SETTING_NAMES) as SettingName[];

const options = {
  language: language('option.language'),
  difficulty: choice('option.defaultDifficulty', LEVELS, (t, level) => t(`level.${level}`)),
  variant: choice('option.defaultVariant', VARIANTS, (t, variant) => t(`variant.${variant}`)),
  style: choice('option.defaultStyle', STYLES, (t, style) => t(`style.${style}`)),
  'turn-seconds': integer('option.turnSeconds', { min: 10, max: 3600 }),
  'games-per-channel': integer('option.gamesPerChannel', { min: 1, max: MAX_GAMES_PER_CHANNEL }),
  'cooldown-seconds': integer('option.cooldownSeconds', { min: 0, max: 86_400 }),
  ratings: boolean('option.ratings'),
  pings: boolean('option.pings'),
  'x-emoji': string('option.xEmoji', 100),
  'o-emoji': string('option.oEmoji', 100),
  color: string('option.color', 20),
  [PUZZLE_CHANNEL]: textChannel('option.puzzleChannel'),
  reset: choice('option.reset', [...NAMES, PUZZLE_CHANNEL], (_, name) => name),
};

export const settings = adminSubcommand({
  name: 'settings',
  description: 'command.settings',
  options,
  async run(context, values) {
    const { service, guildId, t, languages, interaction } = context;
    const changes = changesIn(t, values);
    if (typeof changes === 'string') return refusal(changes);

    const before = await service.store.settings.read(guildId);
    const next = { ...service.settings.defaults, ...without(before, values.reset), ...changes };
    if (next.xEmoji !== null && next.xEmoji === next.oEmoji) return refusal(t('settings.sameEmoji'));

    // This comes after every other check, because it makes the channel's first post.
    const channel = values[PUZZLE_CHANNEL];
    const undoChannel =
      channel || values.reset === PUZZLE_CHANNEL ? await changePuzzleChannel(context, channel, next) : undefined;
    if (typeof undoChannel === 'string') return refusal(undoChannel);

    const isChanging = values.reset !== undefined || Object.keys(changes).length > 0;
    const now = isChanging
      ? await service.settings.update(guildId, (chosen) => ({ ...without(chosen, values.reset), ...changes }))
      : await service.settings.current(guildId);
    const theme = themeOf(t, now, 'text');
    const tried = MARKS.filter((mark) => changes[mark === 'X' ? 'xEmoji' : 'oEmoji']);
    const screen = settingsScreen(theme, languages, now, tried, [await puzzleChannelLine(context)]);
    return {
      ...ephemeral([...screen, ...missingPermissionsScreen(t, interaction)]),
      async onEmojiFault() {
        await service.settings.update(guildId, () => before);
        await undoChannel?.();
        return [text(t('settings.unusableEmoji'))];
      },
    };
  },
});

/** Offered to a manager who finds the channel busy. */
export const raise: ButtonHandler = forManagers(async ({ service, guildId, t }, { ply }) => {
  const { gamesPerChannel } = await service.settings.update(guildId, (chosen) => ({
    ...chosen,
    gamesPerChannel: Math.min(Math.max(ply, chosen.gamesPerChannel ?? 1), MAX_GAMES_PER_CHANNEL),
  }));
  return update([text(t('settings.raised', { count: gamesPerChannel }))]);
});

const PARSERS: Partial<Record<SettingName, (typed: string) => string | number | undefined>> = {
  'x-emoji': parseEmoji,
  'o-emoji': parseEmoji,
  color: parseColor,
};

/** The settings that were given, or what is wrong with one of them. */
function changesIn(t: Translator, values: ValuesOf<typeof options>): ChosenSettings | string {
  if (values.reset && values[values.reset] !== undefined) return t('settings.setAndReset', { option: values.reset });
  const changes: Record<string, unknown> = {};
  for (const option of NAMES.filter((name) => values[name] !== undefined)) {
    const parse = PARSERS[option];
    const value = parse ? parse(String(values[option])) : values[option];
    if (value === undefined) return t(option === 'color' ? 'settings.badColor' : 'settings.badEmoji', { option });
    changes[SETTING_NAMES[option]] = value;
  }
  return changes;
}

const without = (chosen: ChosenSettings, name: SettingName | typeof PUZZLE_CHANNEL | undefined): ChosenSettings =>
  !name || name === PUZZLE_CHANNEL
    ? chosen
    : Object.fromEntries(Object.entries(chosen).filter(([key]) => key !== SETTING_NAMES[name]));
