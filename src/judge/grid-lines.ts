/** Replaces the horizontal lines of a grid, such as `---+---+---`, with line ends. */
export function withoutGridLines(text: string): string {
  // Without bars there is no grid, and `-----` is a row of empty cells.
  if (!text.includes('|') || !/[-=+]/.test(text)) return text;
  const lines = text.split('\n').filter((line) => !isGridLine(line.trim()));
  // Discord turns pasted line ends into spaces, so a grid line can also be a word within a line.
  return lines.join('\n').replace(/\S{5,}/g, (word) => (isGridLine(word) ? '\n' : word));
}

/** Single dashes between bars, as in `-|-|-`, are empty cells, and so is the gap between two bars. */
const isGridLine = (text: string): boolean =>
  /^[-=+|: ]{5,}$/.test(text) && /--|==|\+|^[- ]+$/.test(text) && !/\| *\|/.test(text);
