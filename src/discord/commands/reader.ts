import { LETTERS, type Theme, themeOf } from '../screens/theme.js';
import type { Context } from './command.js';

/**
 * The theme of a private screen: the reader's own language and style. It has letters in place of the server's emoji, so
 * that Discord cannot refuse the screen because one of those was deleted.
 */
export async function readerTheme({ service, interaction, t }: Context): Promise<Theme> {
  const settings = await service.settings.recent(interaction.guildId);
  return { ...themeOf(t, settings, await service.store.styles.get(interaction.userId)), emoji: LETTERS };
}
