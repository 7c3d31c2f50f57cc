/** Terrible, bad, neutral, good and excellent, on the engine's scale. */
export const STEP_RATINGS = [0, 2.5, 5, 7.5, 10];

/** The nearest step, since imported ratings lie anywhere on the scale. */
export const stepOf = (rating: number) => Math.round(rating / 2.5);

/** A face whose mouth bends from a frown to a smile. */
export function Face({ step }: { step: number }) {
  const bend = step - 2;
  return (
    <svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.5" stroke-linecap="round" aria-hidden>
      <circle cx="12" cy="12" r="10" />
      <path d={`M8.5 9v1M15.5 9v1M8 ${15.3 - Math.sign(bend) * 0.9}q4 ${Math.sign(bend) + bend * 2.6} 8 0`} />
    </svg>
  );
}
