// Hands files to the browser.

import { h, notify } from "../dom.js";

/** @import { Download } from "../api.js" */

/** @param {string} name @param {BlobPart} contents */
export function offer(name, contents) {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Download} file */
export function download({ name, bytes, warnings }) {
  offer(name, fromBase64(bytes));
  if (warnings.length > 0) notify(warnings.join("\n"));
}

/** The same, from a box that has its own place for what is to be said. @param {Download} file @returns {string[]} */
export function handOver({ name, bytes, warnings }) {
  offer(name, fromBase64(bytes));
  return [`${name} is among your downloads.`, ...warnings];
}

/** @param {string} text @returns {Uint8Array<ArrayBuffer>} */
export function fromBase64(text) {
  if ("fromBase64" in Uint8Array) return /** @type {(text: string) => Uint8Array<ArrayBuffer>} */ (Uint8Array.fromBase64)(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
