// Runs the studio's Rust, away from the page. It is sent the module first, and then one request at a time.

/** @import { Change } from "./store.js" */
/**
 * @typedef {{scenario: string, route: string, body: string, files: [path: string, bytes: ArrayBuffer | null][]}} Request
 * @typedef {{status: number, text: string, changes: Change[]} | {crash: string}} Answer
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @param {string} name @returns {never} */
function missing(name) {
  throw new Error(`The page does not have ${name}.`);
}

/** @param {WebAssembly.Module} module @returns {Promise<(name: string, ...given: (string | Uint8Array)[]) => [failed: boolean, result: Uint8Array<ArrayBuffer>]>} */
async function instantiate(module) {
  /** @type {Uint8Array[]} */
  let parts = [];
  let result = new Uint8Array();
  const memory = () => new Uint8Array(/** @type {WebAssembly.Memory} */ (exports.memory).buffer);
  const protocol = {
    wasm_minimal_protocol_write_args_to_buffer: (/** @type {number} */ at) => void parts.reduce((at, part) => (memory().set(part, at), at + part.length), at >>> 0),
    wasm_minimal_protocol_send_result_to_host: (/** @type {number} */ at, /** @type {number} */ length) => void (result = memory().slice(at >>> 0, (at >>> 0) + length)),
  };
  // Some libraries name functions of wasm-bindgen's. The only one that the studio comes to is the clock.
  /** @type {ProxyHandler<WebAssembly.ModuleImports>} */
  const others = { get: (_, name) => (String(name).startsWith("__wbg_now_") ? Date.now : () => missing(String(name))) };
  const imports = Object.fromEntries(WebAssembly.Module.imports(module).map(({ module }) => [module, new Proxy({}, others)]));
  const { exports } = await WebAssembly.instantiate(module, { ...imports, typst_env: protocol });
  return (name, ...given) => {
    parts = given.map((part) => (typeof part === "string" ? encoder.encode(part) : part));
    return [/** @type {Function} */ (exports[name])(...parts.map(({ length }) => length)) !== 0, result];
  };
}

/** @param {Awaited<ReturnType<typeof instantiate>>} call @param {Request} request @returns {Answer} */
function answer(call, { scenario, route, body, files }) {
  for (const [path, bytes] of files) {
    if (bytes) call("put", path, new Uint8Array(bytes));
    else call("forget", path);
  }
  const [failed, result] = call("answer", scenario, route, body, crypto.getRandomValues(new Uint8Array(4)));
  const [text, changes] = [decoder.decode(result), /** @type {Change[]} */ ([])];
  for (let [, change] = call("take_change"); change.length > 0; [, change] = call("take_change")) {
    const end = change.indexOf(0x0a);
    changes.push({ ...JSON.parse(decoder.decode(change.subarray(0, end))), bytes: change.slice(end + 1) });
  }
  return failed ? { status: Number(text.slice(0, 3)), text: text.slice(4), changes } : { status: 200, text, changes };
}

onmessage = ({ data: module }) => {
  const ready = instantiate(module);
  onmessage = async ({ data }) => postMessage(await ready.then((call) => answer(call, data)).catch((error) => ({ crash: String(error) })));
};
export {};
