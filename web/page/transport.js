// Takes the place of the studio's own transport.js, and carries each request to the same Rust in a worker.

import { dismiss, notify } from "../../crates/studio/assets/dom.js";
import { fromBase64 } from "../../crates/studio/assets/files/download.js";
import startBrotli, { decompress } from "../../crates/studio/browser/node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm.js";
import { Lane } from "./lane.js";
import { Store } from "./store.js";

/** @import * as Server from "../../crates/studio/assets/transport.js" */

/** These have a worker to themselves, so that typing never waits on a picture. */
const TYPING = ["check", "complete", "hover", "format"];

/** @type {typeof Server.isStandalone} */
export const isStandalone = true;

/** @param {string} id @returns {string} What the build put in the page. */
function embedded(id) {
  const element = document.getElementById(id);
  element?.remove();
  return element?.textContent ?? "";
}

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  // Browsers can all unpack gzip, but Brotli is a quarter smaller.
  await startBrotli({ module_or_path: fromBase64(embedded("brotli")) });
  return WebAssembly.compile(/** @type {Uint8Array<ArrayBuffer>} */ (decompress(fromBase64(embedded("wasm")))));
}

/** @param {boolean} isKept */
function tell(isKept) {
  const warning =
    "The browser will not keep your work: its storage is full, or is turned off. Nothing is lost while this tab stays open. " +
    "Download the source under Export, and then make room by deleting a scenario in the gallery.";
  if (isKept) dismiss("storage");
  else notify(warning, {}, "storage");
  // Without this, a browser may clear the storage when its disk is short.
  if (isKept) asked ??= navigator.storage?.persist?.();
}

/** @type {Promise<boolean> | undefined} */
let asked;
const script = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
const ready = Promise.all([compile(), Store.open(tell)]);
/** @type {Map<string, Lane>} */
const lanes = new Map();

void ready.then(([, store]) => addEventListener("beforeunload", (event) => store.unkept.length > 0 && event.preventDefault()));

/** @type {typeof Server.send} */
export async function send(scenario, route, body, signal) {
  const [module, store] = await ready.catch((error) => {
    throw new Error(`The studio cannot start. The file may be incomplete, or this browser too old. It says: ${error}`);
  });
  const spawn = () => {
    const worker = new Worker(script);
    worker.postMessage(module);
    return worker;
  };
  const name = signal ? route : TYPING.includes(route) ? "typing" : "main";
  const lane = lanes.get(name) ?? new Lane(spawn, store);
  lanes.set(name, lane);
  return lane.send(scenario, route, body, signal);
}

/** @type {typeof Server.deleteFolder} */
export const deleteFolder = async (name) => {
  const [, store] = await ready;
  const paths = [...store.versions.keys()].filter((path) => path.startsWith(`/${name}/`));
  await store.write(paths.map((path) => ({ path, from: null, bytes: new Uint8Array() })));
};
