// Tells whether dist/ was built from the source beside it. It goes by content, since hosting platforms reset file dates.
const { createHash } = require('node:crypto');
const { existsSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

const ROOT = join(__dirname, '..');
const STAMP = join(ROOT, 'dist', 'sources.sha1');

/** The files that the build reads, relative to the package. Editors and macOS leave others that start with a dot. */
const sourceFiles = (folders = ['commands', 'locales', 'src']) =>
  folders.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
      if (entry.isDirectory()) return sourceFiles([`${folder}/${entry.name}`]);
      return /^[^.].*\.(ts|json)$/.test(entry.name) ? [`${folder}/${entry.name}`] : [];
    }),
  );

/** New dependencies count as a change too, because they need the same cure: `npm install`. */
function fingerprint() {
  const hash = createHash('sha1').update(JSON.stringify(require('../package.json').dependencies));
  for (const file of sourceFiles().sort()) hash.update(file).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex');
}

const isFresh = () => existsSync(STAMP) && readFileSync(STAMP, 'utf8') === fingerprint();

const markFresh = () => writeFileSync(STAMP, fingerprint());

module.exports = { isFresh, markFresh, sourceFiles };
