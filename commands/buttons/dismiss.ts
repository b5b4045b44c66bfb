import type { ButtonHandler } from '../../src/discord/commands/command.js';
import { update } from '../../src/discord/commands/reply.js';
import { text } from '../../src/discord/screens/parts.js';

/** Handles the Cancel button under a request for confirmation. */
export const dismiss: ButtonHandler = ({ t }) => update([text(t('dismissed'))]);
