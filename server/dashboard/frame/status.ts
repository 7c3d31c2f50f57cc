import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Status } from "../../http/dashboard/replies.js";

type LiveStatus = Status & { refresh(): Promise<void> };

export const StatusContext = createContext<LiveStatus | undefined>(undefined);

/** The engine's state, which the frame asks for every few seconds. */
export function useStatus(): LiveStatus {
  return useContext(StatusContext) as LiveStatus;
}
