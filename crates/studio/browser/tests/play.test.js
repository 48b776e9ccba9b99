// A game on the map, by mouse, touch and keyboard.

import assert from "node:assert/strict";
import { DESK, PHONE, append, both, press, shoot } from "./harness.js";

/** Red always has the initiative and a card to move on, and one of its units is 4" from the enemy. */
const RIGGED = `
amend unit "Red Foot 1" { at: [12, 26] }
amend army "Red" { deck { 30 "Infantry Move in Open" } }
amend army "Blue" { chips: 0, opportunity: 0 }
replace rule contest { award(armies[1], 20) }
`;

async function begin(open, device) {
  const page = await open("practice-field", DESK);
  await append(page, RIGGED);
  await page.setViewportSize(device.viewport);
  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "Begin");
  await press(page, "Turn the next card");
  await page.locator("#play .ground path").first().waitFor({ state: "attached" });
  await page.locator('#play .able[data-name="Red Foot 2"]').waitFor();
  return page;
}

const unit = (page, name) => page.locator(`#play .troops [data-name="${name}"]`);
const told = (page, text) => page.locator("#play .news li", { hasText: text }).waitFor();

async function middle(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Whether all of something is on the screen, with nothing over it. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
  });

both("a move is dragged within its reach or steered by the keys, and a shot shows its odds and leaves its marks", async (open) => {
  const page = await begin(open, DESK);
  await page.locator("#play .ground").evaluate((ground) => (ground.firstElementChild.id = "drawn-once"));

  // Dragged far past its reach, it goes a full move.
  const [x, y] = await middle(unit(page, "Red Foot 3"));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 20);
  await page.locator("#play .reach polygon").first().waitFor();
  await page.mouse.move(x, y - 300);
  await shoot(page, "play-drag");
  await page.mouse.up();
  await told(page, 'Red Foot 3 advances 6"');

  await unit(page, "Red Foot 2").press("Enter");
  await page.locator("#play .reach polygon").first().waitFor();
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await told(page, 'Red Foot 2 advances 2"');
  assert.ok(await page.evaluate(() => document.activeElement.closest("#play :is(.question, .board)") !== null));

  // A d10, up one for first fire, loses to a d6 or ties with it in 21 ways of 72.
  await unit(page, "Red Foot 1").click();
  const fire = page.getByRole("button", { name: "Fire: Blue Foot 1" });
  await fire.getByText(/range 4".*d12 against d6/s).waitFor();
  assert.ok(await isInView(fire));
  await unit(page, "Blue Foot 1").click();
  await page.locator(".odds .chances li", { hasText: /no hits\s*29%/ }).waitFor();
  await page.locator(".odds .throw li", { hasText: /First Fire\s*\+1/ }).waitFor();
  await shoot(page, "play-odds");
  await unit(page, "Blue Foot 1").click();
  await told(page, "Red Foot 1 fires at Blue Foot 1");
  assert.match(await unit(page, "Red Foot 1").getAttribute("aria-label"), /Not loaded/);
  await page.locator("#play .rolls .cast", { hasText: /Fire: .* hits?/ }).waitFor();

  await page.getByRole("button", { name: "Turn the next card" }).press("Enter");
  await told(page, /turns/);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Turn the next card");
  assert.equal(await page.locator("#drawn-once").count(), 1);
});

both("on a phone a unit's orders are in view when it is touched, and a finger drags it", async (open) => {
  const page = await begin(open, PHONE);
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...at) => device.send("Input.dispatchTouchEvent", { type, touchPoints: at.map(([x, y]) => ({ x, y })) });
  await device.send("Emulation.setTouchEmulationEnabled", { enabled: true });
  await touch("touchStart", await middle(unit(page, "Red Foot 3")));
  await touch("touchEnd");
  await page.locator("#play .reach polygon").first().waitFor();
  assert.ok(await isInView(page.locator("#play .chosen .offer button").first()));

  const [x, y] = await middle(unit(page, "Red Foot 3"));
  await touch("touchStart", [x, y]);
  await touch("touchMove", [x + 20, y - 20]);
  await touch("touchMove", [x + 45, y - 55]);
  await shoot(page, "play-phone");
  await touch("touchEnd");
  await told(page, "Red Foot 3 wheels and advances");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
});
