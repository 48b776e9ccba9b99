// Writes the CodeMirror bundle, and beside it the licence of every package that went into it.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: ["codemirror.js"],
  outfile: "../assets/vendor/codemirror.js",
  banner: { js: "// CodeMirror, bundled by browser/bundle.js. Its licences are in LICENSES.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2020",
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync("../assets/vendor/LICENSES.txt", licences.join("\n\n"));
