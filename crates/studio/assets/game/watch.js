// Waits for changes that other devices make. The server holds each request until it has news.

/** @import { Device } from "./device.js" */
/** @import { Lobby } from "./lobby.js" */

/** The server answers in half of this, news or none. */
const SILENCE = 20_000;
const RETRY = 1000;

/**
 * @param {Device} device
 * @param {(lobby: Lobby) => void} heard It is called at least every few seconds, changed or not.
 * @param {(error: unknown) => void} lost
 * @returns {() => void} Stops it.
 */
export function watch(device, heard, lost) {
  const stopped = new AbortController();
  let attempt = new AbortController();

  /** @param {Lobby | null} seen */
  async function wait(seen) {
    attempt.abort();
    // A browser allows few requests at once, so a page that is out of sight holds none.
    if (stopped.signal.aborted || document.hidden) return;
    const own = (attempt = new AbortController());
    const isLive = () => !own.signal.aborted;
    const silence = setTimeout(() => isLive() && (lost(null), wait(null)), SILENCE);
    const lobby = await device.ask("watch", { seen }, own.signal).catch((error) => void (isLive() && lost(error)));
    clearTimeout(silence);
    if (!isLive()) return;
    if (!lobby) return void setTimeout(() => isLive() && wait(null), RETRY);
    heard(lobby);
    void wait(lobby);
  }

  // After sleep or a change of network, the old request may never be answered.
  for (const type of ["visibilitychange", "online", "offline", "pageshow"]) addEventListener(type, () => wait(null), { signal: stopped.signal });
  void wait(null);
  return () => (stopped.abort(), attempt.abort());
}
