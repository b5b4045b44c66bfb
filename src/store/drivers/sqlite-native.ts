import type Libsql from 'libsql';
import { codeOf, messageOf, SetupError } from '../../support/errors.js';
import { requireInstalled } from '../../support/package.js';

/** The systems for which libsql comes compiled. */
const SUPPORTED = ['linux x64', 'linux arm64', 'linux arm', 'darwin x64', 'darwin arm64', 'win32 x64'];

export function loadLibsql(): typeof Libsql {
  try {
    return requireInstalled('libsql');
  } catch (error) {
    throw error instanceof SetupError ? error : explainLoadFailure(error, `${process.platform} ${process.arch}`);
  }
}

/** The loader's own error names a file that nobody has heard of, and no fix. */
export function explainLoadFailure(error: unknown, system: string): SetupError {
  const [cause] = messageOf(error).split(/\r?\n/);
  return new SetupError(
    `SQLite cannot be loaded (${cause}). ${fixFor(error, system)} Or set DATABASE_URL to a postgres:// URL.`,
  );
}

function fixFor(error: unknown, system: string): string {
  const isWindows = system.startsWith('win32');
  if (!SUPPORTED.includes(system)) {
    const instead = isWindows
      ? 'Install the x64 version of Node.js, and run npm install again.'
      : 'Use another system.';
    return `Its package, libsql, is not made for ${system}. ${instead}`;
  }
  if (codeOf(error) === 'MODULE_NOT_FOUND') {
    return 'Delete node_modules, and run npm install on this computer, without --omit=optional.';
  }
  return isWindows
    ? 'Install the Microsoft Visual C++ Redistributable from https://aka.ms/vs/17/release/vc_redist.x64.exe.'
    : "The system's C library may be too old for it, so upgrade the system.";
}
