// Every time in the engine is in epoch milliseconds, and every span in milliseconds unless named otherwise.
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** A pause this long ends a visit whose views name no session. */
export const SESSION_GAP = 30 * MINUTE;
