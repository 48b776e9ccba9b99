// Puts the studio's page, its worker and its WebAssembly into one HTML file. `web/build` runs this.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";

const MOST_BYTES = 6e6;
const BROTLI = "crates/studio/browser/node_modules/brotli-dec-wasm";

const [wasm = "", output = ""] = process.argv.slice(2);
const root = join(import.meta.dirname, "../..");
const assets = join(root, "crates/studio/assets");
/** @type {typeof import("../../crates/studio/browser/node_modules/esbuild/lib/main.js")} */
const esbuild = createRequire(join(root, "crates/studio/browser/"))("esbuild");

/** @param {string} file @returns {Promise<string>} */
async function bundled(file) {
  const { outputFiles } = await esbuild.build({
    entryPoints: [file],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    target: "es2022",
    plugins: [{ name: "transport", setup: (build) => build.onResolve({ filter: /\/transport\.js$/ }, () => ({ path: join(import.meta.dirname, "transport.js") })) }],
  });
  // esbuild sees to `</script`. After this, HTML would take a `<script` in a string for a nested one.
  return (outputFiles[0]?.text ?? "").replaceAll("<!--", "\\x3c!--");
}

/** @param {string} path @returns {string} */
const read = (path) => readFileSync(path, "utf8");

/** This takes a minute, so it is kept until the file changes. @param {string} file @returns {string} */
function packed(file) {
  const [kept, params] = [`${file}.br`, { [constants.BROTLI_PARAM_QUALITY]: 10, [constants.BROTLI_PARAM_LGWIN]: 24 }];
  if (!existsSync(kept) || statSync(kept).mtimeMs < statSync(file).mtimeMs) writeWhole(kept, brotliCompressSync(readFileSync(file), { params }));
  return readFileSync(kept, "base64");
}

/** @param {string} file @param {string | Uint8Array} contents */
function writeWhole(file, contents) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(`${file}.draft`, contents);
  renameSync(`${file}.draft`, file);
}

const script = await bundled(join(assets, "main.js"));
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const licences = ["LICENSE", "crates/print/fonts/LICENSE-text.txt", "crates/print/fonts/LICENSE-title.txt", "crates/studio/assets/vendor/LICENSES.txt", `${BROTLI}/LICENSE-MIT.txt`];
const tail = [
  `<script type="text/plain" id="licences">${licences.map((file) => read(join(root, file))).join("\n\n")}</script>`,
  `<script type="text/plain" id="worker">${await bundled(join(import.meta.dirname, "worker.js"))}</script>`,
  `<script type="text/plain" id="wasm">${packed(wasm)}</script>`,
  `<script type="text/plain" id="brotli">${readFileSync(join(root, BROTLI, "pkg/brotli_dec_wasm_bg.wasm"), "base64")}</script>`,
  `<script type="module">${script}</script>`,
];
const page = read(join(assets, "index.html"))
  .replace("<title>", () => `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}" />\n    <title>`)
  .replaceAll(/<link rel="stylesheet" href="(.*?)" \/>/g, (_, file) => `<style>${read(join(assets, file))}</style>`)
  .replaceAll('"icon.svg"', `"data:image/svg+xml;base64,${readFileSync(join(assets, "icon.svg"), "base64")}"`)
  .replace(/ *<script type="module" src="main.js"><\/script>\n/, "")
  .replace("</body>", () => `${tail.join("\n")}\n</body>`);

const size = gzipSync(page).length;
console.log(`${output}: ${(page.length / 1e6).toFixed(1)} MB, or ${(size / 1e6).toFixed(2)} MB gzipped`);
writeWhole(output, page);
if (size > MOST_BYTES) throw new Error(`The page may be at most ${MOST_BYTES / 1e6} MB gzipped.`);
