const HUES = 18;
const STEPS = 3;
const GREYS = 4;
/** A pixel with less saturation or value than this has no hue that an eye could name. */
const GREY_BELOW = 0.1;

export const COLOR_BINS = HUES * STEPS * STEPS + GREYS;

/** Kohrs and Merialdo, section 3.2.2: the share of pixels in each of 166 HSV bins. The four greys come last. */
export function colorHistogram(rgb: Uint8Array): Float64Array {
  const counts = new Float64Array(COLOR_BINS);
  for (let at = 0; at < rgb.length; at += 3) counts[binOf(rgb[at], rgb[at + 1], rgb[at + 2])]++;
  return counts.map((count) => count / (rgb.length / 3));
}

function binOf(red: number, green: number, blue: number): number {
  const high = Math.max(red, green, blue);
  const range = high - Math.min(red, green, blue);
  const value = high / 255;
  if (value < GREY_BELOW || range < GREY_BELOW * high) return COLOR_BINS - GREYS + stepOf(value, GREYS);
  let sector = (red - green) / range + 4;
  if (high === red) sector = (green - blue) / range + (green < blue ? 6 : 0);
  else if (high === green) sector = (blue - red) / range + 2;
  const hue = Math.floor(sector * (HUES / 6));
  return (hue * STEPS + stepOf(range / high, STEPS)) * STEPS + stepOf(value, STEPS);
}

function stepOf(share: number, steps: number): number {
  return Math.min(steps - 1, Math.floor(share * steps));
}
