// Games, as players would have them.

import assert from "node:assert/strict";
import { DESK, PHONE, both, press, shoot } from "./harness.js";

/** Answers so many questions: as suggested, or else with the first answer. @param {Page} page @param {number} count */
async function playOn(page, count) {
  for (let answered = 0; answered < count; answered += 1) {
    await page.locator('main[aria-busy="false"]:visible').waitFor();
    const actor = page.locator('.chip.suggested[aria-pressed="false"]:visible');
    if (await actor.count()) await actor.click();
    const length = page.locator(".question .row input:visible");
    if (await length.count()) await length.fill("12");
    const likely = page.locator(":is(.offer .suggested, .question .primary):visible");
    const next = (await likely.count()) ? likely : page.locator(".question button:not(.chip):visible");
    if ((await next.count()) === 0) return;
    await next.first().click();
  }
  await page.locator('main[aria-busy="false"]:visible').waitFor();
}

both("a game is played on the map against a bot, undone, and found again after a reload", async (open) => {
  const page = await open("metz-1870", DESK, "#play");
  await press(page, "Begin");
  await playOn(page, 2);
  for (let tries = 0; tries < 100 && (await page.locator("#play .unit:is(.able, .chosen)").count()) === 0; tries += 1) await playOn(page, 1);
  const unit = page.locator("#play .unit:is(.able, .chosen)").first();
  const name = (await unit.getAttribute("data-name")) ?? "";
  await unit.press("Enter");
  await page.getByRole("button", { name, exact: true, pressed: true }).waitFor();
  await shoot(page, "play");

  const story = await page.locator("#play .story").innerText();
  await playOn(page, 1);
  await press(page, "Undo");
  await playOn(page, 0);
  await page.reload();
  assert.equal(await page.locator("#play .story").innerText(), story);
});

both("the table fits a phone, and takes real dice", async (open) => {
  const page = await open("metz-1870", PHONE, "#table");
  await press(page, "Begin");
  await playOn(page, 0);
  for (let tries = 0; tries < 20 && (await page.locator(".faces").count()) === 0; tries += 1) await playOn(page, 1);
  await shoot(page, "table-die");
  await press(page, "17");
  await playOn(page, 0);
  await press(page, "6");
  await page.locator(".story", { hasText: "11 pips" }).waitFor();
  const turn = page.getByRole("button", { name: "Turn the next card" });
  for (let tries = 0; tries < 10 && (await turn.count()) === 0; tries += 1) await playOn(page, 1);
  await turn.click();
  await page.locator(".seat .pile .face").first().waitFor();
  await shoot(page, "table");
  await playOn(page, 5);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});

both("a game with no armies is shown and played without a word of them", async (open) => {
  const page = await open("en-garde-duel", DESK);
  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "Begin");
  await playOn(page, 3);
  await shoot(page, "fencing");
  assert.doesNotMatch(await page.locator("body").innerText(), /impetus|\bunits?\b|\barm(y|ies)\b/i);
});
