// Learning is long synchronous work. Its loops call `giveWay` between their rounds, which does nothing unless the
// thread that runs them has said how to let other work go first. It never changes a result.

let rest: (() => void) | undefined;

export function giveWay(): void {
  rest?.();
}

/** Holds for the calling thread. */
export function giveWayBy(resting: () => void): void {
  rest = resting;
}
