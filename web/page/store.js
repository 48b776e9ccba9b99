// The files, kept in IndexedDB. Each is a run of chunks, so that adding to one takes no longer as it grows.
// What the browser will not take is held in memory, and offered again with the next change.

/** @typedef {{path: string, from: number | null, bytes: Uint8Array<ArrayBuffer>}} Change With no `from`, the file is deleted. */

const CHUNKS = "chunks";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** @param {string} path @param {number} from @returns {IDBKeyRange} */
const chunksOf = (path, from) => IDBKeyRange.bound([path, from], [path, Infinity]);

export class Store {
  /** Each file's, which is another whenever it changes. @type {Map<string, number>} */
  versions = new Map();
  /** Those that are not yet in the database. @type {Change[]} */
  unkept = [];
  #database;
  #onKept;
  #changes = 0;
  #otherTabs = new BroadcastChannel("sabretache");
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();

  /** @param {(isKept: boolean) => void} onKept Is told how each attempt to keep the changes went. */
  static async open(onKept) {
    const connect = async () => {
      const request = indexedDB.open("sabretache", 1);
      request.onupgradeneeded = () => request.result.createObjectStore(CHUNKS);
      return result(request);
    };
    const store = new Store(await connect().catch(() => null), onKept);
    const keys = store.#database ? await result(store.#database.transaction(CHUNKS).objectStore(CHUNKS).getAllKeys()) : [];
    for (const [path] of /** @type {[string, number][]} */ (keys)) store.#note(path, true);
    return store;
  }

  /** @param {IDBDatabase | null} database @param {(isKept: boolean) => void} onKept */
  constructor(database, onKept) {
    this.#database = database;
    this.#onKept = onKept;
    // A later release, in another tab, can change the database only once this has let go of it.
    database?.addEventListener("versionchange", () => database.close());
    this.#otherTabs.onmessage = (/** @type {MessageEvent<[string, boolean][]>} */ { data }) => data.forEach(([path, isThere]) => this.#note(path, isThere));
  }

  /** @param {string} path @returns {Promise<ArrayBuffer>} */
  read(path) {
    return this.#inTurn(async () => {
      const chunks = this.#database ? await result(this.#database.transaction(CHUNKS).objectStore(CHUNKS).getAll(chunksOf(path, 0))) : [];
      const changes = this.unkept.filter((change) => change.path === path);
      return changes.reduce((file, { from, bytes }) => new Blob([file.slice(0, from ?? 0), bytes]), new Blob(chunks)).arrayBuffer();
    });
  }

  /** They are kept all together, or not at all. @param {Change[]} changes @returns {Promise<void>} */
  write(changes) {
    for (const { path, from } of changes) this.#note(path, from !== null);
    return this.#inTurn(async () => {
      for (const change of changes) this.unkept = [...this.unkept.filter(({ path }) => change.from || path !== change.path), change];
      // Deleting makes room, so it does not wait on what has none.
      const deletions = this.unkept.filter(({ path, from }) => from === null && this.unkept.every((other) => other.path !== path || other.from === null));
      await this.#keep(deletions);
      this.#onKept(await this.#keep(this.unkept));
    });
  }

  /** @param {Change[]} changes @returns {Promise<boolean>} */
  async #keep(changes) {
    if (changes.length === 0) return true;
    const attempt = new Promise((oncomplete, onabort) => {
      const transaction = /** @type {IDBDatabase} */ (this.#database).transaction(CHUNKS, "readwrite");
      const chunks = Object.assign(transaction, { oncomplete, onabort }).objectStore(CHUNKS);
      for (const { path, from, bytes } of changes) {
        chunks.delete(chunksOf(path, from ?? 0));
        if (from !== null) chunks.put(bytes, [path, from]);
      }
    });
    if (!(await attempt.then(() => true, () => false))) return false;
    this.unkept = this.unkept.filter((change) => !changes.includes(change));
    this.#otherTabs.postMessage(changes.map(({ path, from }) => [path, from !== null]));
    return true;
  }

  /** @param {string} path @param {boolean} isThere */
  #note(path, isThere) {
    if (isThere) this.versions.set(path, (this.#changes += 1));
    else this.versions.delete(path);
  }

  /** @template T @param {() => Promise<T>} job @returns {Promise<T>} */
  #inTurn(job) {
    return (this.#turn = this.#turn.then(job, job));
  }
}
