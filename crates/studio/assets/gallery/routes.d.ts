export interface Entry {
  key: string;
  title: string;
  text: string;
}

export interface Opened {
  key: string;
  notes: string[];
  /** Where to go in it, if not to the desk. */
  room?: string;
}

declare global {
  interface Routes {
    gallery: [{}, { mine: Entry[]; examples: Entry[] }];
    /** Whether a scenario was named when the studio was started. */
    given: [{}, boolean];
    cover: [{}, string | null];
    new: [{ name: string }, Opened];
    open: [{ files: { path: string; bytes: string }[] }, Opened];
    "open-link": [{ link: string }, Opened];
    manual: [{ page: string }, string];
  }
}
