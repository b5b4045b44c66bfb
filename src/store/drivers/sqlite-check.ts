// A program of its own: checks the SQLite file that it is given, and exits with code 3 if the file is damaged. The
// check reads every page in one call that cannot be interrupted, so it must not run in the bot's process.
import { constants, setPriority } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Connection } from './sqlite-connection.js';
import { DAMAGED_EXIT_CODE, isDamage, quickCheck } from './sqlite-damage.js';

setPriority(constants.priority.PRIORITY_LOW);
await quickCheck(new Connection(`${pathToFileURL(process.argv[2] ?? '')}?mode=ro`)).catch((error: unknown) => {
  process.exitCode = isDamage(error) ? DAMAGED_EXIT_CODE : 1;
});
