import type { FeatureParts } from '../../discord/commands/feature.js';
import { type Theme, themeOf } from '../../discord/screens/theme.js';
import type { Tournament } from '../tournament.js';

/** The language and colour of a tournament's public messages. */
export async function publicTheme({ service, languages }: FeatureParts, tournament: Tournament): Promise<Theme> {
  const settings = await service.settings.recent(tournament.guildId);
  return themeOf(languages.translator(settings.language ?? tournament.locale), settings);
}
