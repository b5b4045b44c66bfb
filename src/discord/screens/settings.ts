import type { Settings } from '../../games/settings.js';
import type { Languages } from '../../language/languages.js';
import { MARKS, type Mark } from '../../rules/board.js';
import { NOBODY } from './button-id.js';
import { writeColor } from './color.js';
import { markButton } from './grid.js';
import { bold, card, type Lines, row, type Screen, small, text } from './parts.js';
import type { Theme } from './theme.js';

/** Each setting's option in the `settings` command. */
export const SETTING_NAMES = {
  language: 'language',
  difficulty: 'difficulty',
  variant: 'variant',
  style: 'style',
  'turn-seconds': 'turnSeconds',
  'games-per-channel': 'gamesPerChannel',
  'cooldown-seconds': 'cooldownSeconds',
  ratings: 'ratings',
  pings: 'pings',
  'x-emoji': 'xEmoji',
  'o-emoji': 'oEmoji',
  color: 'color',
} as const satisfies Record<string, keyof Settings>;

export type SettingName = keyof typeof SETTING_NAMES;

/** `tried` marks are shown on buttons too, which is how Discord tells us whether it takes their emoji. */
export function settingsScreen(
  theme: Theme,
  languages: Languages,
  settings: Settings,
  tried: readonly Mark[],
  featureLines: Lines,
): Screen {
  const { t } = theme;
  const values: Record<SettingName, string | number> = {
    language: settings.language ? languages.translator(settings.language)('language.name') : t('settings.automatic'),
    difficulty: t(`level.${settings.difficulty}`),
    variant: t(`variant.${settings.variant}`),
    style: t(`style.${settings.style}`),
    'turn-seconds': settings.turnSeconds,
    'games-per-channel': settings.gamesPerChannel,
    'cooldown-seconds': settings.cooldownSeconds || t('settings.off'),
    ratings: t(settings.ratings ? 'settings.on' : 'settings.off'),
    pings: t(settings.pings ? 'settings.on' : 'settings.off'),
    'x-emoji': settings.xEmoji ?? 'X',
    'o-emoji': settings.oEmoji ?? 'O',
    color: writeColor(settings.color),
  };
  const lines = Object.entries(values).map(([name, value]) => `\`${name}\` ${bold(String(value))}`);
  const samples = tried.map((mark) =>
    markButton(theme, mark, { subject: NOBODY, ply: MARKS.indexOf(mark), action: 'dismiss' }),
  );
  const body = text(`### ${t('settings.title')}`, ...lines, ...featureLines, small(t('settings.footer')));
  return [card(theme.color, body, ...(samples.length > 0 ? [row(...samples)] : []))];
}
