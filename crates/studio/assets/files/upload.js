// Takes files from the author: chosen, or dropped.

import { h } from "../dom.js";

/** @typedef {{path: string, file: File}} Upload */

/** Room for the largest bundle, once it is in Base64 and on its way to the server. */
const MOST_BYTES = 90 << 20;
const MOST_FILES = 20_000;
/** What else a folder holds is not read. */
const USEFUL = /(?<!\.save)\.(sabre|toml|json|png|jpe?g|webp|svg|md|markdown|ttf|otf)$/i;

/** @param {boolean} isFolder @returns {Promise<Upload[]>} */
export function pick(isFolder) {
  return new Promise((resolve) => {
    const input = h("input", { type: "file", multiple: true, webkitdirectory: isFolder, oncancel: () => resolve([]) });
    input.onchange = () => {
      const uploads = [...(input.files ?? [])].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
      resolve(isFolder ? useful(uploads) : uploads);
    };
    input.click();
  });
}

/** @param {Upload[]} uploads @returns {Upload[]} The first is kept if none is, so that the refusal can name it. */
function useful(uploads) {
  const kept = uploads.filter(({ path }) => USEFUL.test(path) && !/\/(\.|build\/)/.test(path));
  return kept.length > 0 ? kept : uploads.slice(0, 1);
}

/** Has an element take what is dropped on it. @param {HTMLElement} element @param {(uploads: Upload[]) => unknown} take */
export function onDrop(element, take) {
  element.ondragover = (event) => void (event.dataTransfer?.types.includes("Files") && event.preventDefault());
  element.ondrop = async (event) => {
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.length === 0) return;
    event.preventDefault();
    const [hasFolder, uploads] = [entries.some(({ isDirectory }) => isDirectory), /** @type {Upload[]} */ ([])];
    for (const entry of entries) {
      if (entries.length > MOST_FILES) throw new Error("That folder holds too many files. Open just the scenario's own.");
      if (entry.isDirectory) entries.push(...(await within(/** @type {FileSystemDirectoryEntry} */ (entry))));
      else uploads.push({ path: entry.fullPath.slice(1), file: await new Promise((...ends) => /** @type {FileSystemFileEntry} */ (entry).file(...ends)) });
    }
    await take(hasFolder ? useful(uploads) : uploads);
  };
}

/** @param {FileSystemDirectoryEntry} folder @returns {Promise<FileSystemEntry[]>} */
async function within(folder) {
  const [reader, entries] = [folder.createReader(), /** @type {FileSystemEntry[]} */ ([])];
  for (let count = -1; count < entries.length; ) {
    count = entries.length;
    entries.push(.../** @type {FileSystemEntry[]} */ (await new Promise((...ends) => reader.readEntries(...ends))));
  }
  return entries.filter(({ name }) => !name.startsWith("."));
}

/** @param {Upload[]} uploads @returns {Promise<{path: string, bytes: string}[]>} */
export async function encoded(uploads) {
  if (uploads.reduce((sum, { file }) => sum + file.size, 0) > MOST_BYTES) throw new Error(`That is more than the ${MOST_BYTES >> 20} MiB that the studio can open at once.`);
  /** @param {Upload} upload @returns {Promise<{path: string, bytes: string}>} */
  const read = ({ path, file }) =>
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve({ path, bytes: String(reader.result).split(",")[1] ?? "" });
      reader.onerror = () => reject(new Error(`${path} cannot be read. Close any program that has it open.`));
      reader.readAsDataURL(file);
    });
  return Promise.all(uploads.map(read));
}
