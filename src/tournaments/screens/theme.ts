import type { FeatureParts } from '../../discord/commands/feature.js';
import { type Theme, themeOf } from '../../discord/screens/theme.js';
import { turnSecondsAt } from '../../games/settings.js';
import type { Tournament } from '../tournament.js';

export interface PublicTheme extends Theme {
  /** The time for a move in this server, at the tournament's pace. */
  readonly turnSeconds: number;
}

/** How a tournament's public messages look and read. */
export async function publicTheme({ service, languages }: FeatureParts, tournament: Tournament): Promise<PublicTheme> {
  const settings = await service.settings.recent(tournament.guildId);
  const theme = themeOf(languages.translator(settings.language ?? tournament.locale), settings);
  return { ...theme, turnSeconds: turnSecondsAt(tournament.pace, settings) };
}
