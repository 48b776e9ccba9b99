// Tokenises Sabre with the library that VS Code itself uses.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

/** @returns {Promise<textmate.IGrammar>} */
async function load() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const file = path.join(__dirname, "syntaxes", "sabre.tmLanguage.json");
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
  });
  const grammar = await registry.loadGrammar("source.sabre");
  assert.ok(grammar);
  return grammar;
}
const loaded = load();

/** @type {[line: string, token: string, scope: string][]} */
const CASES = [
  ['card "Rain Squall" { once: yes } # wet', "card", "storage.type"],
  ['card "Rain Squall" { once: yes } # wet', "once", "support.type.property-name"],
  ['card "Rain Squall" { once: yes } # wet', "yes", "constant.language"],
  ['card "Rain Squall" { once: yes } # wet', "# wet", "comment"],
  ['weapon "Bow" { ranges: [4", 10"], fire: +2 }', '10"', "constant.numeric"],
  ['weapon "Bow" { ranges: [4", 10"], fire: +2 }', "fire", "support.type.property-name"],
  ['troop "T" { move: 7½", melee: +1 }', "melee", "support.type.property-name"],
  ['troop "T" { move: 7 ½“, melee: +1 }', "melee", "support.type.property-name"],
  ['terrain "T" { size: 6"x4", width: 2 }', "width", "support.type.property-name"],
  ['terrain "T" { size: 6x4", width: 2 }', "width", "support.type.property-name"],
  ['say "{unit.move + 2"} left" # far', "# far", "comment"],
  ['unit "No #1" { }', "No #1", "string"],
  ['say "{unit.move} left"', "move", "variable.other.property"],
  ["  move 2 from a to b", "move", "keyword"],
  ["  adjustment \"Mud\" { to: move, by: -1 }", "move", "variable.other.sabre"],
  ["amend every deck { +1 “Lull” }", "deck", "storage.type"],
  ["amend every deck { +1 “Lull” }", "Lull", "string"],
  ['  deck from "Standard" { }', "deck", "storage.type"],
  ["rule luck = roll(2d6)", "2d6", "constant.numeric.die"],
  ["rule luck = roll(2d6)", "roll", "entity.name.function"],
  ['use "bocage" version "1.2" or later', "version", "keyword"],
  ['use "bocage" version "1.2" or later', "later", "keyword"],
  ["  if unit is cavalry { }", "if", "keyword.control"],
];

test("words are coloured by where they stand", async () => {
  const grammar = await loaded;
  for (const [line, text, scope] of CASES) {
    const { tokens } = grammar.tokenizeLine(line, textmate.INITIAL);
    const found = tokens.find((token) => line.slice(token.startIndex, token.endIndex) === text)?.scopes.at(-1);
    assert.ok(found?.startsWith(scope), `${text} in ${line} is ${found}, not ${scope}`);
  }
});

test("no text runs on in the bundled files, and no brace ends up in one", async () => {
  const grammar = await loaded;
  const folders = ["examples", "supplements"].map((name) => path.join(__dirname, "..", "..", name));
  const files = folders
    .flatMap((folder) => fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => path.join(folder, name)))
    .filter((name) => name.endsWith(".sabre"));
  assert.ok(files.length > 0);
  for (const file of files) {
    let state = textmate.INITIAL;
    let depth = 0;
    for (const line of fs.readFileSync(file, "utf8").split("\n")) {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
      const code = tokens.filter((token) => token.scopes.length === 1).map((token) => line.slice(token.startIndex, token.endIndex));
      for (const letter of code.join("")) depth += Number("{[(".includes(letter)) - Number("}])".includes(letter));
      state = ruleStack;
    }
    assert.deepEqual([state.depth, depth], [1, 0], file);
  }
});
