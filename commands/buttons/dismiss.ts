import type { ButtonHandler } from '../../src/discord/command.js';
import { update } from '../../src/discord/reply.js';
import { text } from '../../src/discord/screens/parts.js';

/** Cancel, under a question. */
export const dismiss: ButtonHandler = ({ t }) => update([text(t('dismissed'))]);
