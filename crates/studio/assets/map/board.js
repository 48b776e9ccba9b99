// What is on the table, and what is chosen. A change shows at once, ahead of the edit that makes it. It tells of each `change`.

import { ask } from "../api.js";
import { HttpError } from "../error.js";
import { carried } from "./geometry.js";
import { isArea } from "./pieces.js";

/** @import { Editor } from "../desk/editor.js" */
/** @import { Area, Gesture, Piece, Shape, Table, Troops } from "./routes.js" */
/** @import { Sketch } from "./sketch.js" */

/** @param {Gesture} gesture */
const subject = (gesture) => JSON.stringify([gesture.do, gesture.id, "key" in gesture && gesture.key]);

export class Board extends EventTarget {
  /** @type {Table} */
  table = { has: "table", size: [1, 1], measure: "", chart: null, pieces: [], palette: null };
  /** The chosen area's chosen point, or -1. */
  point = -1;
  /** What is being drawn or placed. @type {Sketch | null} */
  sketch = null;
  /** Whether something is being dragged. */
  isHeld = false;
  /** Why the last gesture failed, or came out otherwise. */
  note = "";
  /** Goes up each time that another thing is chosen. A new name does not make it another. */
  choice = 0;

  #editor;
  #chosen = "";
  /** The pieces as they will be once the edits in hand are made. @type {Map<string, Piece>} */
  #ahead = new Map();
  /** The new ids of what has just been drawn or renamed. @type {Map<string, string>} */
  #renamed = new Map();
  /** The gestures that are waiting their turn, or being worked out. @type {{gesture: Gesture, isBegun: boolean}[]} */
  #queue = [];
  /** That of the texts from which the table was made. */
  #version = -1;

  /** @param {Editor} editor */
  constructor(editor) {
    super();
    this.#editor = editor;
  }

  /** @returns {Piece[]} From the lowest to the topmost. */
  get pieces() {
    const all = new Map(this.table.pieces.map((piece) => [piece.id, piece]));
    for (const [id, piece] of this.#ahead) all.set(all.has(id) ? id : this.#latest(id), piece);
    return [...all.values()];
  }

  get chosen() {
    return this.find(this.#chosen);
  }

  /** Whether the source and the picture have caught up. */
  get isSettled() {
    return this.#queue.length === 0 && this.#version === this.#editor.version;
  }

  /** @param {string | undefined} id @returns {Piece | undefined} */
  find(id = "") {
    return this.#ahead.get(id) ?? this.table.pieces.find((it) => it.id === id || it.id === this.#latest(id));
  }

  /** @param {Piece} piece */
  isAhead = (piece) => this.#ahead.has(piece.id);

  /** @param {Piece} command @returns {Troops[]} */
  members = (command) => this.pieces.flatMap((it) => (!isArea(it) && it.commands.includes(command.id) ? [it] : []));

  /** @param {Table} table @param {number} version */
  load(table, version) {
    [this.table, this.#version] = [table, version];
    this.settle();
  }

  /** Goes back to what the source says, unless it is still behind. */
  settle() {
    if (this.isSettled && !this.isHeld) {
      this.#chosen = this.#latest(this.#chosen);
      this.#ahead.clear();
      this.#renamed.clear();
    }
    this.tell();
  }

  tell() {
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Piece | undefined} piece */
  choose(piece, point = -1) {
    if (piece !== this.chosen) [this.choice, this.note] = [this.choice + 1, ""];
    [this.#chosen, this.point, this.sketch] = [piece?.id ?? "", point, null];
    this.tell();
  }

  /** @param {Sketch | null} sketch */
  begin(sketch) {
    this.choose(sketch?.placing);
    [this.sketch, this.note] = [sketch, ""];
    this.tell();
  }

  /** Shows a piece as it would be, and a command's troops with it. @param {Piece} piece */
  show(piece) {
    const old = this.find(piece.id);
    const [from, to] = old && !isArea(old) && !isArea(piece) ? [old.pose, piece.pose] : [];
    for (const member of piece.sort === "command" ? this.members(piece) : []) {
      if (from && to && member.pose) this.#ahead.set(member.id, { ...member, pose: carried(member.pose, from, to) });
    }
    this.#ahead.set(piece.id, piece);
    this.tell();
  }

  /** Makes it so. @param {Piece} piece */
  change(piece) {
    const { id } = piece;
    this.show(piece);
    if (isArea(piece)) return this.send({ do: "shape", id, shape: piece.shape });
    return piece.pose && this.send({ do: "place", id, pose: piece.pose });
  }

  /** @param {Area["sort"]} sort @param {string | null} kind @param {Shape} shape */
  draw(sort, kind, shape) {
    const area = { id: `new/${this.choice}`, sort, name: "", is_made: false, shape, width: 1, settings: [] };
    this.#ahead.set(area.id, area);
    this.choose(area);
    this.dispatchEvent(new Event("drawn"));
    return this.send({ do: "draw", id: area.id, sort, kind, shape });
  }

  /** One that is still waiting its turn gives way to the next on the same subject. @param {Gesture} gesture @returns {Promise<boolean>} Whether it was done. */
  async send(gesture) {
    const last = this.#queue.at(-1);
    if (last && !last.isBegun && subject(last.gesture) === subject(gesture)) {
      last.gesture = gesture;
      return true;
    }
    const job = { gesture, isBegun: false };
    this.#queue.push(job);
    try {
      await this.#editor.edit(async (texts) => {
        job.isBegun = true;
        const { id } = job.gesture;
        const { edits, chosen, note } = await ask("gesture", { texts, gesture: Object.assign({}, job.gesture, id && { id: this.#latest(id) }) });
        if (id && chosen) this.#rename(id, chosen);
        this.note = note ?? "";
        return edits;
      });
      return true;
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 422)) throw error;
      this.note = error.message;
      if (this.#queue.length === 1 && !this.isHeld) this.#ahead.clear();
      return false;
    } finally {
      this.#queue.shift();
      this.settle();
    }
  }

  /** @param {string} id */
  #latest = (id) => this.#renamed.get(id) ?? id;

  /** @param {string} id @param {string} now */
  #rename(id, now) {
    const was = this.#latest(id);
    for (const [first, last] of this.#renamed) if (last === was) this.#renamed.set(first, now);
    this.#renamed.set(was, now);
  }
}
