// The forms: the scenario, its armies, cards, decks and switches.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, SABRE, TABLET, both, press, scratch, serve, shoot, texts, turnTo, type, visit, written } from "./harness.js";

const field = (within, name) => within.getByLabel(name, { exact: true }).filter({ visible: true });
const source = async (page) => Object.values(await texts(page)).join("\n");

/** Types over the name of what has just been added. */
async function christen(page, fresh, name) {
  await page.waitForFunction((fresh) => document.activeElement.value === fresh, fresh);
  await type(page, name);
}

test("a new battle is made one's own by touch, typing only names and a card's text", async (context) => {
  const folder = scratch(context);
  execFileSync(SABRE, ["new", "mine"], { cwd: folder, stdio: "ignore" });
  const page = await visit(context, (await serve(context, folder, "mine")).url, TABLET);

  await turnTo(page, "Scenario");
  await field(page, "Period").selectOption("ancients");
  await field(page, "Line Infantry").selectOption("Legionaries");
  await shoot(page, "forms-period");
  await press(page, "Change the period");
  await written(page, /4 "Legionaries" # a count, and a troop/);

  // A name is taken by the very tap that leaves it.
  await turnTo(page, "Armies");
  await field(page, "Name of the army").first().fill("Rome");
  await field(page, "One more: Legionaries").first().tap();
  await field(page, "One more: Legionaries").first().tap();
  await written(page, /army "Rome"[^]*6 "Legionaries"/);
  await press(page, "Add to Blue: command");
  await christen(page, "New Command", "Host");
  await press(page, "Add to New Command: units");
  await page.getByRole("region", { name: "Host" }).getByLabel("Troop of").selectOption("Warriors");
  await written(page, /\n {2}command "Host" {\n {4}1 "Warriors"\n {2}}/);
  await shoot(page, "forms-armies");

  await turnTo(page, "Cards");
  await press(page, "New card");
  await christen(page, "New Card", "Omen");
  await field(page, "Text").tap();
  await type(page, "Melee is up.");
  await field(page, "One more: Rome").tap();
  await press(page, "+ Effect");
  await field(page, "What it changes").selectOption("Melee");
  await field(page, "By how much").selectOption("+1");
  await page.locator("summary", { hasText: "Emblem" }).tap();
  await field(page, "moon").tap();
  await written(page, /card "Omen" {\n {2}text: "Melee is up."\n {2}emblem: "moon"\n {2}adjustment { to: melee, by: \+1 }\n}/);
  await written(page, /{ \+1 "Morning Mist", \+1 "Omen" } # the usual cards/);
  await page.getByRole("img", { name: "Omen" }).waitFor();
  await shoot(page, "forms-card");

  await turnTo(page, "Switches");
  await field(page, "One Third").check();
  await written(page, /^ {2}switch "One Third"/m);
  await page.getByText("No faults.").waitFor();
});

both("a switch comes back as it was, and nothing is chosen for it", async (open) => {
  const page = await open("metz-1870");
  await turnTo(page, "Switches");
  await field(page, "Search the variants").fill("deck");
  const before = await source(page);
  await field(page, "Surprise Attack").focus();
  await page.keyboard.press("Space");
  await written(page, /# switch "Surprise Attack"/);
  await field(page, "Defender").waitFor({ state: "detached" });
  await page.keyboard.press("Space");
  await field(page, "Defender").waitFor();
  assert.equal(await source(page), before);
  assert.deepEqual([await field(page, "Defender").inputValue(), await field(page, "Cards").last().inputValue()], ["Prussians", "15"]);

  await field(page, "Search the variants").fill("unexplained");
  await field(page, "Unexplained Advance").check();
  await page.getByText("It is not on until you have chosen.").waitFor();
  assert.equal(await source(page), before);
  await field(page, "Victim").selectOption("French");
  await written(page, /switch "Unexplained Advance" { victim: "French" }/);
});

both("a game with no armies shows no word of them, and a refused name goes back", async (open) => {
  const page = await open("en-garde-duel", PHONE);
  const shown = { Scenario: "Title", Players: "Name of the seat", Cards: "New card", Decks: "Another card", Switches: "Search the variants" };
  for (const [name, sign] of Object.entries(shown)) {
    await turnTo(page, name);
    const panel = page.getByRole("tabpanel", { name });
    await panel.getByLabel(sign).or(panel.getByText(sign)).first().waitFor({ state: "attached" });
    assert.doesNotMatch(await panel.evaluate((it) => it.innerHTML.replaceAll(/ (class|data-key)="[^"]*"/g, "")), /\barm(y|ies)\b|\btroop/i);
    assert.ok(await panel.evaluate((it) => it.scrollWidth <= it.clientWidth), `${name} is wider than a phone`);
  }

  await turnTo(page, "Players");
  await field(page, "Name of the seat").first().fill("Chevalier");
  await page.keyboard.press("Enter");
  await page.getByText('Another seat is called "Chevalier" already.').waitFor();
  assert.equal(await field(page, "Name of the seat").first().inputValue(), "Viscount");
  await field(page, "Delete Chevalier").press("Enter");
  await field(page, "Delete Chevalier").waitFor({ state: "detached" });
  assert.ok(await page.evaluate(() => document.activeElement.closest(".form") !== null));
  await page.keyboard.press("Tab");
  await page.keyboard.press("Control+z");
  await field(page, "Delete Chevalier").waitFor();
});
