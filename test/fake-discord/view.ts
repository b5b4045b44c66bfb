// A message as a person reads it.
export const EPHEMERAL = 1 << 6;
export const COMPONENTS_V2 = 1 << 15;

/** Every component, nested ones included, in reading order. */
export const partsOf = ({ components = [], accessory }) =>
  [...components, ...(accessory ? [accessory] : [])].flatMap((part) => [part, ...partsOf(part)]);

export const isPrivate = (message) => (message.flags & EPHEMERAL) !== 0;

export const textOf = (message) =>
  [message, ...partsOf(message)]
    .map(({ content }) => content)
    .filter(Boolean)
    .join('\n');

export const buttonsOf = (message) => partsOf(message).filter(({ type }) => type === 2);

/** The cell buttons in reading order, or none if the message has no square of buttons. */
export function gridOf(message) {
  const rows = partsOf(message).filter(({ type }) => type === 1);
  const size = rows[0]?.components.length ?? 0;
  const grid = rows.slice(0, size).flatMap((row) => row.components);
  return size >= 3 && grid.length === size ** 2 ? grid : [];
}

/** The labels of the other buttons that can be pressed. */
export const controlsOf = (message) =>
  buttonsOf(message)
    .slice(gridOf(message).length)
    .filter(({ disabled }) => !disabled)
    .map(({ label }) => label);

export const isClosed = (message) => gridOf(message).length > 0 && gridOf(message).every(({ disabled }) => disabled);

/** The ASCII board as one string of X, O and '.', row by row. */
export function cellsOf(message) {
  const lines = /```\w*\n([^`]*)```/.exec(textOf(message))?.[1].split('\n');
  const rows = lines?.filter((line) => /^\d.*\|/.test(line));
  const signs = rows?.flatMap((row) => (rows.length === 9 ? row.match(/[XO.]/gi) : row.split('|')));
  return signs?.map((sign) => /[XO]/i.exec(sign)?.[0].toUpperCase() ?? '.').join('');
}

export const countMarks = (message) => cellsOf(message).replaceAll('.', '').length;

/** The indexes of the cell buttons that can be pressed. */
export const openCellsOf = (message) => gridOf(message).flatMap(({ disabled }, index) => (disabled ? [] : [index]));

export const pingedBy = (message) => message.pinged;

/** The people whose mentions the last edit kept. */
export const mentionsKeptBy = (message) => message.allowed_mentions?.users ?? [];

/** The picture that a message shows, with its `data` and its alt text as `description`. A plain message shows any. */
export function pictureOf(message) {
  const item = partsOf(message).find(({ type }) => type === 12)?.items[0];
  if (!(message.flags & COMPONENTS_V2)) return message.attachments[0];
  const file = message.attachments.find(({ filename }) => item?.media.url === `attachment://${filename}`);
  return file && { data: file.data, description: item.description };
}
