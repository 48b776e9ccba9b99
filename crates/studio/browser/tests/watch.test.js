// Battles that are watched.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, SABRE, both, press, scratch, shoot, turnTo, visit } from "./harness.js";

const NAME = "</script><img src=x onerror=alert(1)>";
const MARCH = `scenario "${NAME}" {
  size: [36, 24]
  turns: 2
  terrain "Copse" { kind: woods, at: [6, 12], size: [4, 4] }
}
army "Red" { unit "Scouts ${NAME}" { troop: "Foot", at: [18, 4] } }
army "Blue" { unit "Picket" { troop: "Foot", at: [18, 20] } }
replace rule turn {
  let scouts = "Red".units[1]
  put(standing(scouts, towards(scouts.at, north, 6"), north))
  say "They march. ${NAME}"
  say "The password is Lantern." to "Red"
  if turn_number == 2 { remove_terrain("Copse") }
}
`;

test("a written page replays a battle on a phone, and keeps an author's words as words", async (context) => {
  const folder = scratch(context);
  writeFileSync(join(folder, "scenario.sabre"), MARCH);
  const run = (...args) => execFileSync(SABRE, ["run", ".", "--seed", "1", ...args], { cwd: folder, encoding: "utf8", stdio: "pipe" });
  run("-o", "battle.html", "--as", "Blue");
  assert.doesNotMatch(readFileSync(join(folder, "battle.html"), "utf8"), /Lantern/);
  run("-o", "battle.txt");
  assert.equal(readFileSync(join(folder, "battle.txt"), "utf8"), run());

  const page = await visit(context, pathToFileURL(join(folder, "battle.html")).href, PHONE);
  await page.getByRole("heading", { name: NAME }).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  const down = async (name) => Number(/,([\d.]+)\)/.exec(await page.locator(`[data-name^="${name}"]`).getAttribute("transform"))[1]);
  const gap = async () => (await down("Scouts")) - (await down("Picket"));
  const [before, copse] = [await gap(), page.locator(".ground text", { hasText: "Copse" })];
  assert.equal(await copse.count(), 1);
  await page.keyboard.press("End");
  // They began 16" apart, and are now 4".
  assert.equal(Math.round((16 * (await gap())) / before), 4);
  assert.equal(await copse.count(), 0);
  await page.getByText("They march.").first().tap();
  assert.equal(Math.round((16 * (await gap())) / before), 10);
  assert.equal(await copse.count(), 1);
  await press(page, "Play");
  await page.locator("[aria-current] .result", { hasText: "after 2 turns" }).waitFor();
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight && document.documentElement.scrollWidth <= innerWidth));
  await shoot(page, "watch-phone");
});

both("a game of a balance run is watched to the end that it had", async (open) => {
  const page = await open("en-garde-duel");
  await turnTo(page, "Balance");
  await page.getByLabel("Games", { exact: true }).fill("12");
  await press(page, "Run");
  await page.locator(".games select").selectOption("Chevalier won");
  const row = page.locator(".games tbody tr").last();
  const turns = await row.locator("td").nth(2).innerText();
  await row.getByRole("button").click();
  await page.locator(".watch .figures", { hasText: "Poise 10" }).waitFor();
  await page.keyboard.press("End");
  assert.equal(await page.locator("[aria-current] .result").innerText(), `A win for Chevalier, after ${turns} turns.`);
  await shoot(page, "watch");
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  assert.ok(readFileSync(await file.path(), "utf8").includes(`A win for Chevalier, after ${turns} turns.`));
  await page.keyboard.press("Escape");
  assert.ok(await row.getByRole("button").evaluate((button) => button === document.activeElement));
});
