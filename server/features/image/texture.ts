const LEVELS = 3;
const BANDS = 3;
/** In grey levels of 255: above the noise of a JPEG, below a visible brush stroke. */
const DETAIL_THRESHOLD = 3;

export const TEXTURE_BINS = 2 ** (LEVELS * BANDS);

/**
 * Kohrs and Merialdo, section 3.2.3: three Haar levels of three detail bands give each pixel nine bits, the finest
 * level lowest; this is the share of pixels with each pattern.
 *
 * @param side The image is square, and its side a multiple of 8.
 */
export function textureHistogram(rgb: Uint8Array, side: number): Float64Array {
  const grey = new Float32Array(side * side);
  for (let pixel = 0; pixel < grey.length; pixel++) {
    grey[pixel] = 0.299 * rgb[3 * pixel] + 0.587 * rgb[3 * pixel + 1] + 0.114 * rgb[3 * pixel + 2];
  }
  const levels = Array.from({ length: LEVELS }, (_, level) => halve(grey, side >> level));
  const shares = new Float64Array(TEXTURE_BINS);
  // The four pixels of a finest block share all their bits.
  const blocks = side / 2;
  for (let y = 0; y < blocks; y++) {
    for (let x = 0; x < blocks; x++) {
      let pattern = 0;
      for (let level = 0; level < LEVELS; level++) {
        pattern |= levels[level][(y >> level) * (blocks >> level) + (x >> level)] << (BANDS * level);
      }
      shares[pattern] += 1 / blocks ** 2;
    }
  }
  return shares;
}

/** One Haar step. It leaves the averages at the start of `grey`, and returns each block's three bits. */
function halve(grey: Float32Array, side: number): Uint8Array {
  const half = side / 2;
  const bits = new Uint8Array(half * half);
  for (let y = 0; y < half; y++) {
    for (let x = 0; x < half; x++) {
      const corner = 2 * (y * side + x);
      const a = grey[corner];
      const b = grey[corner + 1];
      const c = grey[corner + side];
      const d = grey[corner + side + 1];
      grey[y * half + x] = (a + b + c + d) / 4;
      bits[y * half + x] = bitOf(a - b + c - d) | (bitOf(a + b - c - d) << 1) | (bitOf(a - b - c + d) << 2);
    }
  }
  return bits;
}

function bitOf(difference: number): number {
  return Math.abs(difference / 4) > DETAIL_THRESHOLD ? 1 : 0;
}
