import { sumOf } from "../../core/numbers.js";
import { SECOND } from "../../core/time.js";
import type { SavedPart } from "../../store/models.js";

/** V8 starts a collection when buffers have grown by this much since the last. */
const TRIGGER_BYTES = 64 * 2 ** 20;

/**
 * Dropping buffers starts no collection, so a large model that was replaced could still fill memory when the next is
 * built. Allocating does start one, and a buffer that is never written takes no memory.
 */
export function promptCollection(replaced: readonly SavedPart[]): void {
  const bytes = sumOf(replaced.flatMap(({ manifest }) => manifest.sections));
  // By then, requests have let go of the old model.
  if (bytes > TRIGGER_BYTES) setTimeout(allocate, SECOND, bytes).unref();
}

function allocate(bytes: number): void {
  try {
    new ArrayBuffer(bytes);
  } catch {
    // V8 has collected all that it can before it refuses.
  }
}
