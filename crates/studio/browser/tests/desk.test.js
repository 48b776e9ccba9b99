// The source, and its problems.

import assert from "node:assert/strict";
import { append, both, press, shoot, texts, toSource, written } from "./harness.js";

const status = (page, text) => page.locator("#status", { hasText: text }).waitFor();

both("a slip is mended, and that is undone and done again", async (open) => {
  const page = await open("smallest");
  await append(page, 'amend every deck { +1 "Dres Line" }');
  await page.locator(".problem", { hasText: 'Did you mean "Dress Line"?' }).waitFor();
  await shoot(page, "fault");
  await press(page, "Mend it");
  await status(page, "No faults.");
  await page.keyboard.press("Control+z");
  await written(page, /Dres Line/);
  await press(page, "Redo");
  await written(page, /Dres Line/, false);
});

both("what is typed is what is written, and the keyboard can leave", async (open) => {
  const page = await open("en-garde-duel");
  await toSource(page);
  const before = (await texts(page))["scenario.sabre"];
  const offers = page.locator(".cm-tooltip-autocomplete");
  await page.keyboard.type('card "X" {\n', { delay: 300 });
  await page.keyboard.type("once: ye", { delay: 120 });
  await offers.waitFor();
  await page.keyboard.type('s\ntext: "A {{ in a text"\n}\ncard "Y" { onc', { delay: 120 });
  await offers.waitFor();
  // An offer is not taken in the instant that it appears.
  await page.waitForTimeout(200);
  await page.keyboard.press("Tab");
  await page.keyboard.type("no }\n", { delay: 120 });
  assert.equal((await texts(page))["scenario.sabre"], `${before}card "X" {\n  once: yes\n  text: "A {{ in a text"\n}\ncard "Y" { once: no }\n`);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.id), "status");
});

both("the full check and the tests are reported, and nothing is promised before", async (open) => {
  const page = await open("smallest");
  await status(page, "No faults.");
  await page.locator("#status").evaluate((bar) => {
    globalThis.said = [];
    new MutationObserver(() => globalThis.said.push(bar.textContent)).observe(bar, { childList: true, subtree: true });
  });
  await append(page, `${"\n".repeat(60)}card "Slip" { do { owner.units[99].loaded = no } }\namend every deck { +9 "Slip" }`);
  await status(page, "1 error");
  assert.deepEqual(await page.evaluate(() => globalThis.said), ["Checking…", "1 error."]);

  await page.locator("#status").click();
  const [line, bar] = await Promise.all([".cm-activeLine", "#problems"].map((part) => page.locator(part).boundingBox()));
  assert.ok(line.y + line.height <= bar.y + 1, "the line that is being typed is still in view");
  await press(page, "Undo");
  await append(page, 'test "Sums" { do { expect 1 + 1 == 2 } }\ntest "Slips" { do { expect 1 + 1 == 3 } }\n');
  await status(page, "No faults. 1 test passed, 1 failed.");
  await page.locator(".list .problem", { hasText: 'The test "Slips" failed.' }).waitFor();
  await shoot(page, "tests");

  await append(page, 'card "Z" { txet: "Oh" }');
  await page.locator(".list .problem code", { hasText: "txet" }).waitFor();
  await page.locator(".cm-lint-marker-error").last().hover();
  await page.locator(".cm-diagnostic code", { hasText: "txet" }).waitFor();
  assert.doesNotMatch(await page.locator("#desk").innerText(), /`/);
  await shoot(page, "problems");
});
