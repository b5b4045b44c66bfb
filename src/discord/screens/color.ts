/** `#ff8800`, `ff8800`, `0xFF8800` or `#f80`. Three bare digits could as well be a number, and are refused. */
export function parseColor(typed: string): number | undefined {
  const [, long, short] = /^(?:(?:#|0x)?([\da-f]{6})|#([\da-f]{3}))$/i.exec(typed.normalize('NFKC').trim()) ?? [];
  const hex = long ?? short?.replace(/./g, '$&$&');
  return hex === undefined ? undefined : Number.parseInt(hex, 16);
}

export const writeColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;
