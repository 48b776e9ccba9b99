// The companion at a real table, on a phone.

import assert from "node:assert/strict";
import { PHONE, both, press, shoot } from "./harness.js";

/** Presses a button, no sooner than a person would, and waits for what comes of it. */
async function tap(page, name) {
  await page.locator(".shield").waitFor({ state: "detached" });
  await press(page, name);
  await page.locator('#table:not([aria-busy="true"])').waitFor();
}

const told = (page, hasText) => page.locator(".latest li", { hasText }).first().waitFor();
const counts = (page, side, label, number) =>
  page.getByRole("region", { name: side }).locator(".counter", { hasText: label }).getByText(String(number), { exact: true }).waitFor();

/** Nothing scrolls, and each of these is wholly on the screen. */
async function assertInView(page, ...selectors) {
  const hidden = await page.evaluate((selectors) => {
    const scrolls = [document.documentElement, ...document.querySelectorAll("#table, .companion, .camps")].filter((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1);
    const isSeen = (selector) => {
      const element = document.querySelector(`#table ${selector}`);
      const { left, right, top, bottom } = element?.getBoundingClientRect() ?? {};
      return element && [top + 3, bottom - 3].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
    };
    return [...scrolls.map(({ className }) => `${className} scrolls`), ...selectors.filter((it) => !isSeen(it))];
  }, selectors);
  assert.deepEqual(hidden, []);
}

both("cards and pips only takes one tap a thing, keeps secrets, and is put right", async (open) => {
  const page = await open("metz-1870", PHONE, "#table");
  await press(page, "Begin");
  await tap(page, "We roll our own dice");
  await tap(page, "17");
  await tap(page, "6");
  await counts(page, "French", "Impetus", 11);
  await tap(page, "Spend a Pip");
  await counts(page, "French", "Impetus", 10);
  assert.doesNotMatch(await page.locator("#table").innerText(), /Guard Is Released|Take both|Élan|True class/);

  await tap(page, "Units");
  await page.getByRole("tab", { name: "Cards" }).click();
  await page.getByLabel("From").selectOption("French's deck");
  await page.getByRole("combobox", { name: "Card" }).selectOption("Officer Check");
  await page.getByRole("combobox", { name: "To" }).selectOption("French's face up");
  await tap(page, "Move the card");
  await page.getByRole("tab", { name: "Table" }).click();
  await page.getByRole("button", { name: /^Servigny Church/ }).click();
  await page.getByLabel("Held by").selectOption("French");
  await page.getByRole("status").getByText("Held by from Prussians to French").waitFor();
  await page.getByRole("tab", { name: "Prussians" }).click();
  await page.getByRole("button", { name: /^1st Jäger/ }).click();
  await shoot(page, "table-put-right");
  await tap(page, "Routs");
  await counts(page, "Prussians", "Morale chips", 17);
  await counts(page, "French", "Impetus", 12);
  await page.getByRole("region", { name: "French" }).getByText("Holds Servigny Church").waitFor();
  await shoot(page, "table-cards");
  for (const [width, height] of [[360, 580], [740, 360], [1024, 768], [390, 720]]) {
    await page.setViewportSize({ width, height });
    await assertInView(page, ".shown-card h2", ".common .nudger", ".camp .rulings", ".keys", ".shelf");
  }

  await tap(page, "Prussians, Morale chips: one less");
  await told(page, "Morale chips from 17 to 16");
  await tap(page, "History");
  await tap(page, "French spends a pip.");
  await counts(page, "French", "Impetus", 11);
  await tap(page, "Redo");
  await counts(page, "French", "Impetus", 10);

  await tap(page, "Map");
  await page.getByRole("dialog").locator(".troops g").first().waitFor();
  await tap(page, "Close");
  for (const [side, secret, other] of [["French", "The Guard Is Released", /True class/], ["Prussians", "True class", /Guard Is Released/]]) {
    for (const name of ["Secrets", `Look as ${side}`, "Show"]) await tap(page, name);
    await page.getByRole("dialog").getByText(secret).first().waitFor();
    assert.doesNotMatch(await page.getByRole("dialog").innerText(), other);
    for (const name of ["Close", "Done"]) await tap(page, name);
    await page.locator(".peek").waitFor({ state: "detached" });
  }

  // The keyboard stays on a button, whatever is asked next.
  await page.getByRole("button", { name: "Pass, and lose the pips that are left" }).press("Enter");
  await page.getByRole("button", { name: "Roll for us from now on" }).press("Enter");
  await page.getByRole("button", { name: "Roll the dice" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Enter");
  await told(page, /French rolls \d+ and Prussians rolls \d+/);
});

both("the full umpire keeps the pips, the result and a refusal in view", async (open) => {
  const page = await open("practice-field", PHONE, "#table");
  await page.getByLabel("Full umpire").check();
  await press(page, "Begin");
  await tap(page, "9");
  await tap(page, "2");
  await told(page, "with 7 pips");
  await tap(page, "Units");
  await page.getByRole("button", { name: /^Red Foot 1/ }).click();
  await page.getByRole("spinbutton", { name: "Red Foot 1, Stands" }).fill("5000");
  await page.keyboard.press("Enter");
  await page.getByRole("status").getByText("from 0 to 1000").waitFor();
  await tap(page, "Close");
  await shoot(page, "table-umpire");
  await assertInView(page, ".errors", ".camps", ".latest", ".question h2", ".shelf");
});
