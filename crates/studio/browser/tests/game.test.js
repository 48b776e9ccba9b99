// The frame of a game: beginning one, keeping it, and sharing a screen.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DESK, PHONE, ROOT, append, both, press, shoot } from "./harness.js";

/** Each side in turn picks a password, which only it is told. Then sixty lines are told to all. */
const PASSWORDS = `
replace rule turn {
  for army in armies {
    let word = choose word in ["Owl of {army}", "Fox of {army}"] by army
    say "The password is {word}." to army
  }
  for n in 1..60 { say "Bell {n}." }
}
`;

async function passwords(open, device) {
  const page = await open("smallest", DESK);
  await append(page, PASSWORDS);
  await page.getByRole("link", { name: "Play" }).click();
  await page.setViewportSize(device.viewport);
  return page;
}

const told = (page, text) => page.locator("#play .story li", { hasText: text });
const choose = async (page, item) => (await press(page, "Menu"), press(page, item));

/** Two clicks on one spot, which the browser is told are 150 ms apart. The second comes once the first has been answered. */
async function doubleTap(page, name, answered) {
  const target = page.getByRole("button", { name, exact: true });
  await target.click({ trial: true });
  const [{ x, y, width, height }, input, now] = [await target.boundingBox(), await page.context().newCDPSession(page), Date.now() / 1000];
  for (const timestamp of [now, now + 0.15]) {
    for (const type of ["mousePressed", "mouseReleased"]) {
      await input.send("Input.dispatchMouseEvent", { type, x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1, timestamp });
    }
    await answered.waitFor({ state: "attached" });
  }
}

both("a game takes a double tap once, keeps its whole story, and is replaced only by leave", async (open) => {
  const page = await passwords(open, DESK);
  await press(page, "Begin");
  await doubleTap(page, "Owl of Red", told(page, "Turn 2"));
  await press(page, "Fox of Red");
  await told(page, "Turn 3").waitFor({ state: "attached" });
  assert.deepEqual(await told(page, "password").allTextContents(), ["The password is Fox of Red.", "The password is Owl of Red."]);

  await page.reload();
  await told(page, "Turn 3").waitFor({ state: "attached" });
  assert.equal(await told(page, "Turn 1").count(), 0);
  await page.locator("#play .story .more button").dispatchEvent("click");
  await told(page, "Turn 1").waitFor({ state: "attached" });
  assert.equal(await told(page, "Bell").count(), 120);

  const [saved] = await Promise.all([page.waitForEvent("download"), choose(page, "Save to a file")]);
  await choose(page, "New game");
  await press(page, "Begin");
  await press(page, "Cancel");
  await press(page, "Back to the game");
  await told(page, "Turn 3").waitFor({ state: "attached" });

  const openFile = (text) => page.locator("#play input[type=file]").setInputFiles({ name: "a.save.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await choose(page, "New game");
  await openFile(readFileSync(await saved.path(), "utf8").slice(0, 5000));
  await press(page, "Set it aside");
  await page.getByText("This saved game is damaged: it has been cut short.").waitFor();
  await openFile(readFileSync(join(ROOT, "tests/frozen/ford.save.json"), "utf8"));
  await press(page, "Set it aside");
  await told(page, "Turn 2").waitFor({ state: "attached" });
  assert.equal(await told(page, "Bell").count(), 0);

  await choose(page, "New game");
  await page.getByRole("heading", { name: "Earlier games" }).waitFor();
  await shoot(page, "game-start");
  await press(page, "Go back to it");
  await press(page, "Set it aside");
  await told(page, "The password is Fox of Red.").waitFor({ state: "attached" });
});

both("a shared screen covers each side's secrets until that side asks for them", async (open) => {
  const page = await passwords(open, PHONE);
  const isInPage = async (text) => (await page.locator("#play").innerHTML()).includes(text);
  const covered = (side) => page.getByRole("heading", { name: `For the eyes of ${side}` }).waitFor();
  await page.getByLabel("Blue").selectOption("person");
  await press(page, "Begin");
  await page.getByRole("button", { name: /^(Show|Owl of Red)$/ }).waitFor();
  if (await isInPage("For the eyes")) await press(page, "Show");
  await press(page, "Owl of Red");
  await covered("Blue");
  assert.deepEqual([await isInPage("of Red"), await isInPage("Owl of Blue")], [false, false]);
  await press(page, "Show");
  await press(page, "Fox of Blue");
  await covered("Red");
  await shoot(page, "game-cover");
  assert.deepEqual([await isInPage("Turn 2"), await isInPage("password")], [true, false]);

  await choose(page, "Look as Blue");
  await covered("Blue");
  await press(page, "Show");
  assert.deepEqual(await told(page, "password").allTextContents(), ["The password is Fox of Blue."]);
  await press(page, "Done");
  await covered("Red");
  await press(page, "Menu");
  await shoot(page, "game-menu");
  await press(page, "Never cover secrets");
  await press(page, "Owl of Red");
  await page.getByRole("button", { name: "Owl of Blue", exact: true }).waitFor();

  await page.getByRole("link", { name: "Table" }).click();
  await page.getByRole("radio", { name: /^Cards and pips only/, checked: true }).waitFor();
  assert.doesNotMatch(await page.locator("#table").innerHTML(), /\bbot\b/);
  await shoot(page, "table-start");
});
