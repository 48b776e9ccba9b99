// What has been typed and not yet saved. It is stored at once, so a tab that is closed on the last key loses nothing.

import { scenario } from "../api.js";

/** @import { File } from "./saving.js" */

const key = () => `sabretache draft ${scenario.key}`;
/** What this tab last stored, so that it leaves another's draft alone. */
let last = "[]";

/** @param {File[]} files @returns {boolean} Whether the browser took them. */
export function keepDraft(files) {
  const draft = JSON.stringify(files);
  try {
    if (draft !== last && files.length > 0) localStorage.setItem(key(), draft);
    else if (draft !== last) localStorage.removeItem(key());
    last = draft;
    return true;
  } catch {
    return false;
  }
}

/** @returns {File[]} */
export function readDraft() {
  try {
    return JSON.parse((last = localStorage.getItem(key()) ?? "[]"));
  } catch {
    return [];
  }
}
