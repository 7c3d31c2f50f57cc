import { hashText } from "../../core/hash.js";
import { SESSION_GAP } from "../../core/time.js";
import type { View } from "../../core/view.js";

/** The key of a view that names neither a visitor nor a session. */
export const NOBODY = 0;

export function visitorKeyOf({ visitor }: Pick<View, "visitor">): number {
  return visitor === undefined ? NOBODY : hashText(visitor);
}

/** Shared by the views that may belong to one visit. Where no session is named, it is the visitor's key. */
export function visitKeyOf({ visitor, session }: View, visitorKey: number): number {
  return session === undefined ? visitorKey : hashText(`${visitor ?? ""}\n${session}`);
}

/** A named session lasts through any pause. */
export function outlastsPause(visitKey: number, visitorKey: number, pause: number): boolean {
  return visitKey !== visitorKey || pause < SESSION_GAP;
}
