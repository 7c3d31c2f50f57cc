/** What came of reading one address. */
export interface CachedImage {
  address: string;
  /** Of the content; empty if the address could not be read. */
  hash: string;
  /** Opaque; empty if the address could not be read or holds no usable image. */
  features: Uint8Array;
  /** When it was read. */
  time: number;
}

/** One table keyed by address, with an index on the hash. */
export interface ImageCache {
  /** The known ones among at most 500 addresses, in any order. */
  recall(addresses: string[]): Promise<CachedImage[]>;
  /** The features of any image with this content. */
  featuresOf(hash: string): Promise<Uint8Array | undefined>;
  /** Adds or replaces, by address. */
  save(images: CachedImage[]): Promise<void>;
}
