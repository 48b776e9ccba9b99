// Odds and balance.

import assert from "node:assert/strict";
import { append, both, press, shoot, turnTo } from "./harness.js";

both("fire is picked from lists, and its odds follow a house rule", async (open) => {
  const page = await open("smallest");
  await turnTo(page, "Odds");
  const panel = page.locator("#odds-panel");
  await panel.getByRole("heading", { name: /fires a d\d+ at / }).waitFor();
  const groups = (name) => panel.getByLabel(name).locator("optgroup").evaluateAll((all) => all.map(({ label }) => label));
  const [first, second] = await groups("Unit");
  assert.deepEqual(await groups("Target"), [second]);
  await panel.getByLabel("Unit").selectOption(await panel.getByLabel("Target").inputValue());
  assert.deepEqual(await groups("Target"), [first]);
  await panel.getByLabel("Range").fill("2");
  await page.keyboard.press("Enter");
  await panel.getByRole("heading", { name: /from 2"$/ }).waitFor();
  await shoot(page, "odds");

  await append(page, "replace rule fire(unit, target) { hit(target, roll(d2)) }");
  await panel.getByRole("row", { name: "2 50.0%" }).waitFor();
  await press(page, "Anything else");
  await panel.getByLabel("Expression").fill("rol(d6)");
  await page.keyboard.press("Enter");
  await panel.locator(".refusal code").first().waitFor();
  assert.doesNotMatch(await panel.innerText(), /`|\(question\)/);
});

both("a game with no units is asked nothing of them, and a run is stopped, taken up and outdated", async (open) => {
  const page = await open("en-garde-duel");
  await turnTo(page, "Odds");
  await page.locator("#odds-panel .tables").waitFor();
  assert.deepEqual(await page.locator("#odds-panel .topics button:visible").allInnerTexts(), ["A card", "Report", "Anything else"]);

  await turnTo(page, "Balance");
  const panel = page.locator("#balance-panel");
  await panel.getByLabel("Armies").waitFor({ state: "hidden" });
  await panel.getByLabel("Games", { exact: true }).fill("60");
  // Stop is pressed as the first verdict appears, however fast the games are.
  await panel.evaluate((panel) => {
    const watcher = new MutationObserver(() => panel.querySelector(".verdict") && (watcher.disconnect(), panel.querySelector(".primary").click()));
    watcher.observe(panel, { childList: true, subtree: true });
  });
  await press(page, "Run");
  await panel.getByText("Stopped after 2 of 60 games").waitFor();
  await press(page, "Go on");
  await panel.getByText(/the wins are Viscount \d+%\s±\s\d+ and Chevalier.*That is from 60 games\./s).waitFor();
  await shoot(page, "balance");

  await append(page, "amend every seat { poise: 3 }");
  await panel.getByText("Out of date.").waitFor();
  await press(page, "Undo");
  await panel.getByText("Out of date.").waitFor({ state: "hidden" });
});
