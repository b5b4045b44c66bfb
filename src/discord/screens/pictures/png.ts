import type * as Resvg from '@resvg/resvg-js';
import { requireInstalled } from '../../../support/package.js';

/** resvg is native code, which comes ready built for the common systems and for no others. Node.js loads it only once. */
function load(): typeof Resvg | undefined {
  try {
    return requireInstalled<typeof Resvg>('@resvg/resvg-js');
  } catch {
    return undefined;
  }
}

export const canMakePictures = (): boolean => load() !== undefined;

/** No font is loaded, so the SVG must hold no text. Returns `undefined` where pictures cannot be made. */
export function toPng(svg: string): Buffer | undefined {
  const resvg = load();
  return resvg ? new resvg.Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng() : undefined;
}
