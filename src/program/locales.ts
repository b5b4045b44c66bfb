import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decodeBuffer } from 'encoding-sniffer';
import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import type { Locales } from '../language/languages.js';
import { checkLocales, type GivenTexts } from '../language/own-texts.js';
import { messageOf, SetupError } from '../support/errors.js';

/** Notepad may add `.txt` to a name, and Windows then hides it. */
const ENDING = /\.json(\.txt)?$/i;

/** Whoever deletes the last lines of a copy of `en.json` leaves a comma behind. Comments are allowed too. */
const SYNTAX = { allowTrailingComma: true, allowEmptyContent: true };

/** Reads the host's language files from the folder that `LOCALES_DIR` names. */
export function readLocales(folder: string): Locales {
  // macOS leaves files such as `._de.json` in archives, and editors leave others that start with a dot.
  const names = readOrRefuse(() => readdirSync(folder)).filter((name) => ENDING.test(name) && !name.startsWith('.'));
  if (names.length === 0) throw new SetupError(`LOCALES_DIR is ${folder}, which has no file such as sv-SE.json.`);
  const given = names.sort().map((name): GivenTexts => {
    const file = join(folder, name);
    return { source: file, code: name.replace(ENDING, ''), texts: readJson(file) };
  });
  const { locales, problems } = checkLocales(given);
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
  return locales;
}

function readOrRefuse<Content>(read: () => Content): Content {
  try {
    return read();
  } catch (error) {
    throw new SetupError(`LOCALES_DIR must be a folder of language files that the bot can read (${messageOf(error)}).`);
  }
}

function readJson(file: string): unknown {
  const bytes = readOrRefuse(() => readFileSync(file));
  const text = decodeBuffer(bytes, { defaultEncoding: 'utf-8', maxBytes: 3 });
  const refuse = (lineIndex: number, cause: string): never => {
    throw new SetupError(`${file}, line ${lineIndex + 1}: ${cause}`);
  };

  const undecoded = text.split('\n').findIndex((line) => /[\0\uFFFD]/.test(line));
  if (undecoded >= 0) refuse(undecoded, 'A character cannot be read. Save the file as UTF-8.');

  const seen = new Set<string>();
  visit(
    text,
    {
      onError(code, _offset, _length, line) {
        const cause = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
        refuse(
          line,
          `This is not JSON (${cause}). Write each text as "key": "text", with straight quotes and a comma.`,
        );
      },
      onObjectProperty(key, _offset, _length, line, _column, parents) {
        const path = JSON.stringify([...parents(), key]);
        if (seen.has(path)) refuse(line, `"${key}" is given twice. Keep one.`);
        seen.add(path);
      },
    },
    SYNTAX,
  );
  return parse(text, [], SYNTAX) ?? {};
}
