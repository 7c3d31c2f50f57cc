import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { EditRequest } from "../../http/dashboard/replies.js";

export type Edit = EditRequest["edit"];

/** An edit on its way through a form, if it needs one, and the before-and-after. */
export type Proposal = Omit<EditRequest, "edit"> & { title: string } & (
    | { edit: Edit }
    | { form(controls: FormControls): ComponentChildren }
  );

export interface FormControls {
  onDone(edit: Edit): void;
  onCancel(): void;
}

export const ProposeContext = createContext((_proposal: Proposal) => {});

export function usePropose(): (proposal: Proposal) => void {
  return useContext(ProposeContext);
}
