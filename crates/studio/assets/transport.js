// Carries a request to `sabre studio`. The single page has `web/page/transport.js` in its place.

import { HttpError } from "./error.js";

/** Whether the studio runs inside the page, and keeps its files in the browser. @type {boolean} */
export const isStandalone = false;

/**
 * @param {string} scenario @param {string} route @param {string} body @param {AbortSignal} [signal]
 * @returns {Promise<string>} The answer's JSON.
 */
export async function send(scenario, route, body, signal) {
  const init = { method: "POST", headers: { "Content-Type": "application/json" }, body, signal };
  const [response, text] = await fetch(`api/${route}?${encodeURIComponent(scenario)}`, init)
    .then(async (response) => /** @type {const} */ ([response, await response.text()]))
    .catch(() => {
      signal?.throwIfAborted();
      throw new HttpError("The studio cannot be reached. If it has been closed, start it again with `sabre studio`.", 0);
    });
  if (!response.ok) throw new HttpError(text, response.status);
  return text;
}

/** Deletes a scenario's folder. Folders on disk are left to the computer's own tools. @type {((name: string) => Promise<void>) | null} */
export const deleteFolder = null;
