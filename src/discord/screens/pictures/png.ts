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

/**
 * resvg frees a picture's bitmap only at a garbage collection, but V8 does not know its size, and would let over 100 MB of
 * them pile up. V8 does count a buffer, and collects sooner for it. One that is never written to takes no real memory.
 */
const GARBAGE_PER_PICTURE = 4 * 2 ** 20;

/** No font is loaded, so the SVG must hold no text. Returns `undefined` where pictures cannot be made. */
export function toPng(svg: string): Buffer | undefined {
  const resvg = load();
  if (!resvg) return undefined;
  Buffer.allocUnsafeSlow(GARBAGE_PER_PICTURE);
  return new resvg.Resvg(svg, { font: { loadSystemFonts: false } }).render().asPng();
}
