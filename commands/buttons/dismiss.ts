import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { update } from '../../src/discord/commands/reply.js';
import { text } from '../../src/discord/screens/parts.js';

/** Cancel, under a question. */
export const dismiss: ButtonHandler = ({ t }) => update([text(t('dismissed'))]);
