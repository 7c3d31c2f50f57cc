/** Some pages or categories that participants are asked to put in order. Their answers are orders, listed by its id. */
export interface Study {
  /** Unguessable, since whoever has the link may take part. */
  id: string;
  title: string;
  /** URLs, or `category:ID`. */
  items: string[];
  /** The page of the site that the link opens. */
  page: string;
  created: number;
  closed: boolean;
}

export type StudyRecord = Study & { answers: number };

export const STUDY_ITEMS = { least: 2, most: 20 };

/** It leads to the site, whose cookie holds the reader's id wherever the engine is. The tag there opens the study. */
export function studyLink({ id, page }: Study): string {
  return new URL(`#desirepath-study=${id}`, page).href;
}
