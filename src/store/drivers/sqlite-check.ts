// A program of its own: checks the SQLite file that it is given, and tells by its exit code whether it is damaged. The
// check reads every page in one call that cannot be interrupted, so it must not run in the bot's process.
import { constants, setPriority } from 'node:os';
import { DAMAGED_EXIT_CODE } from './sqlite.js';
import { connectReadOnly, isDamage, quickCheck } from './sqlite-connection.js';

setPriority(constants.priority.PRIORITY_LOW);
await quickCheck(connectReadOnly(process.argv[2] ?? '')).catch((error: unknown) => {
  process.exitCode = isDamage(error) ? DAMAGED_EXIT_CODE : 1;
});
