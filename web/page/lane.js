// A worker and the requests that wait for it. One that crashes or is given up is replaced, which loses nothing, since
// its files are the store's.

import { HttpError } from "../../crates/studio/assets/error.js";

/** @import { Store } from "./store.js" */
/** @import { Answer } from "./worker.js" */

/** Stands for the version of a file of which a worker has only the name. */
const NAME_ONLY = 0;
/** Where the studio keeps games, which it also holds in memory. */
const STATE = "/.sabretache/";

export class Lane {
  #spawn;
  #store;
  /** @type {Worker | undefined} */
  #worker;
  /** The version that the worker has of each file. @type {Map<string, number>} */
  #held = new Map();
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {() => Worker} spawn @param {Store} store */
  constructor(spawn, store) {
    this.#spawn = spawn;
    this.#store = store;
  }

  /** @param {string} scenario @param {string} route @param {string} body @param {AbortSignal} [signal] @returns {Promise<string>} */
  send(scenario, route, body, signal) {
    const job = async () => {
      signal?.throwIfAborted();
      const files = await this.#news(scenario);
      const answer = await this.#exchange({ scenario, route, body, files }, signal);
      if (!answer || "crash" in answer) {
        this.#stop();
        signal?.throwIfAborted();
        throw new HttpError(explained(answer?.crash ?? ""), 422);
      }
      if (answer.changes.length > 0) {
        const kept = this.#store.write(answer.changes);
        for (const { path } of answer.changes) this.#held.set(path, this.#store.versions.get(path) ?? NAME_ONLY);
        await kept;
      }
      if (answer.status !== 200) throw new HttpError(answer.text, answer.status);
      return answer.text;
    };
    return (this.#turn = this.#turn.then(job, job));
  }

  /** @param {import("./worker.js").Request} request @param {AbortSignal} [signal] @returns {Promise<Answer | undefined>} */
  #exchange(request, signal) {
    const [worker, done] = [(this.#worker ??= this.#spawn()), new AbortController()];
    /** @type {Promise<Answer | undefined>} */
    const answer = new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => resolve({ crash: message });
      signal?.addEventListener("abort", () => resolve(undefined), { signal: done.signal });
      worker.postMessage(request, request.files.flatMap(([, bytes]) => bytes ?? []));
    });
    return answer.finally(() => done.abort());
  }

  /**
   * The files that the worker lacks, or must forget. Of another scenario's folder it needs only the source.
   * @param {string} scenario @returns {Promise<[string, ArrayBuffer | null][]>}
   */
  async #news(scenario) {
    const { versions } = this.#store;
    const home = `/${scenario.match(/^mine\/([^/]+)/)?.[1]}/`;
    if ([...this.#held].some(([path, version]) => path.includes(STATE) && version !== NAME_ONLY && version !== versions.get(path))) this.#stop();
    /** @type {[string, ArrayBuffer | null][]} */
    const news = [...this.#held.keys()].filter((path) => !versions.has(path) && this.#held.delete(path)).map((path) => [path, null]);
    for (const [path, version] of new Map(versions)) {
      const wanted = path.startsWith(home) || path.startsWith(STATE) || /\.sabre$/i.test(path) ? version : NAME_ONLY;
      if (this.#held.get(path) === wanted) continue;
      news.push([path, wanted === NAME_ONLY ? new ArrayBuffer(0) : await this.#store.read(path)]);
      this.#held.set(path, wanted);
    }
    return news;
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#held.clear();
  }
}

/** @param {string} crash @returns {string} */
function explained(crash) {
  return /call stack|recursion/i.test(crash)
    ? "This source is nested too deeply for a browser to read. Break its deepest expression or block into smaller rules, or use the `sabre` program. Your work is safe."
    : `The browser could not finish that, perhaps for want of memory. Your work is safe. It says: ${crash}`;
}
