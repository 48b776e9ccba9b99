// Umpiring at a real table, on a phone.

import assert from "node:assert/strict";
import { DESK, PHONE, append, both, press, shoot } from "./harness.js";

async function begin(open, mode, source = "") {
  const page = await open("practice-field", source ? DESK : PHONE);
  if (source) await append(page, source);
  await page.setViewportSize(PHONE.viewport);
  await page.getByRole("link", { name: "Table" }).click();
  await page.getByRole("radio", { name: mode }).check();
  await press(page, "Begin");
  return page;
}

/** Presses buttons in turn, and then the story must have a line. The taps that something takes are those listed for it. */
async function taps(page, names, line) {
  for (const name of names) {
    await page.locator('#table[aria-busy="false"]').waitFor();
    const scope = (await page.locator("dialog[open]").count()) ? page.locator("dialog[open]") : page.locator("#table");
    await scope.getByRole("button", { name, exact: typeof name === "string" }).first().click();
  }
  await page.locator('#table[aria-busy="false"]').waitFor();
  if (line) await page.locator("#table .story li", { hasText: line }).first().waitFor({ state: "attached" });
}

both("the full umpire takes three taps for a move and five for a volley, and says why it refuses", async (open) => {
  const page = await begin(open, /umpire/i, '\namend army "Red" { deck { 30 "Infantry Move in Open" } }\n');
  await taps(page, ["20", "1"], "19 pips");
  assert.equal(await page.getByRole("button", { name: /^Buy Down/ }).count(), 1);
  await shoot(page, "umpire-buy-down");
  await taps(page, ["More", "Buy Down: 2"], "down to 17");
  await taps(page, ["Not this time", "Turn the next card", "No, until something happens", "Turn the next card", "Turn the next card"]);

  await taps(page, ["Red Foot 1", "Advance"]);
  await page.locator(".facts").waitFor();
  await shoot(page, "umpire-move");
  await taps(page, ["OK"], "Red Foot 1 advances");

  await taps(page, ["Red Foot 2", "Fire: Blue Foot 2"]);
  await page.locator(".facts").waitFor();
  await shoot(page, "umpire-volley");
  await taps(page, ["9"]);
  await page.locator(".throw.asked", { hasText: /Red Foot 2.*d8.*From a d10.*Long Range −2.*First Fire \+1/ }).waitFor();
  await taps(page, ["3"]);
  await page.locator(".meanings", { hasText: "1 2 hits2 1 hit3–6 no hits" }).waitFor();
  await shoot(page, "umpire-die");
  await taps(page, ["2"], "for 1 hit");
  await page.locator("#table .latest li", { hasText: "Fire, for Blue Foot 2. The d6 shows 2." }).waitFor();
  await shoot(page, "umpire-result");

  await taps(page, ["Red Foot 3", "Fire: Blue Foot 2"]);
  await page.getByLabel(/How far/).fill("40");
  await taps(page, ["OK"], "Blue Foot 2 is out of range");

  await taps(page, ["Turn the next card", "No, until something happens"]);
  await taps(page, [/^Act Together/, "Red Foot 1", "Advance", "OK", "Red Foot 4", "Advance", "OK"], "Red Foot 4 advances");
});

both("with cards only a test is worked out on request, with no two prompts alike, and can be taken back", async (open) => {
  const page = await begin(open, /cards/i);
  await taps(page, ["Work it out"]);
  await page.locator("dialog .who").waitFor();
  await shoot(page, "umpire-request");
  await taps(page, ["Tests its morale", "Blue Foot 1", "Line"]);
  await page.locator("dialog").getByRole("heading", { name: "Roll a d6 for Blue Foot 1" }).waitFor();
  await taps(page, ["2"]);
  await page.locator("dialog").getByRole("heading", { name: "Roll a d6 against Blue Foot 1" }).waitFor();
  await page.locator("dialog .meanings", { hasText: "1–2 holds3–5 is disordered6 routs" }).waitFor();
  await taps(page, ["4", "None of these"], "Blue Foot 1 is disordered");
  await page.locator("dialog .cast", { hasText: "Morale: is disordered" }).waitFor();
  await shoot(page, "umpire-worked-out");
  await taps(page, ["Take it all back"]);
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.equal(await page.locator("#table .story li", { hasText: "Blue Foot 1" }).count(), 0);
});
