import { IMAGE_SIDE, type ImageFeatures, imageFeatures } from "../../features/image/image-features.js";

/** Above any camera's photograph, and below what a small file can be made to inflate to. */
const MAX_PIXELS = 100_000_000;
const MAX_SECONDS = 20;

export type DecodeImage = (bytes: Uint8Array) => Promise<ImageFeatures>;

/** Nothing where the optional package sharp is not installed. */
export async function loadDecoder(): Promise<DecodeImage | undefined> {
  const sharp = (await import("sharp").catch(() => undefined))?.default;
  if (!sharp) return undefined;
  return async (bytes) =>
    imageFeatures(
      await sharp(bytes, { limitInputPixels: MAX_PIXELS, autoOrient: true, failOn: "error" })
        .timeout({ seconds: MAX_SECONDS })
        .flatten({ background: "white" })
        .resize(IMAGE_SIDE, IMAGE_SIDE, { fit: "fill" })
        .toColourspace("srgb")
        .raw({ depth: "uchar" })
        .toBuffer(),
    );
}
