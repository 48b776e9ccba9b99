// The map editor, by mouse, by touch and by keyboard.

import assert from "node:assert/strict";
import { TABLET, both, press, shoot, texts, type, written } from "./harness.js";

const settled = (page) => page.locator('.map-stage[aria-busy="false"]').waitFor();
const source = async (page) => Object.values(await texts(page)).join("\n");

/** Gives the pixel of a place on the table, going by where two of the page's pieces are drawn. */
async function surveyed(page, [first, from], [second, to]) {
  await settled(page);
  const middle = async (id) => {
    const { x, y, width, height } = await page.locator(`[data-id="${id}"]`).evaluate((it) => it.getBoundingClientRect().toJSON());
    return [x + width / 2, y + height / 2];
  };
  const [a, b] = [await middle(first), await middle(second)];
  const scale = (b[0] - a[0]) / (to[0] - from[0]);
  return (east, north) => [a[0] + (east - from[0]) * scale, a[1] - (north - from[1]) * scale];
}

async function drag(page, start, ...rest) {
  await page.mouse.move(...start);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps: 2 });
  await page.mouse.up();
}

/** Moves some fingers together, each from its first pixel to its second. */
async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, share) => {
    const touchPoints = fingers.map(([from, to], id) => ({ id, x: from[0] + (to[0] - from[0]) * share, y: from[1] + (to[1] - from[1]) * share }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : touchPoints });
  };
  await touch("touchStart", 0);
  await touch("touchMove", 0.5);
  await touch("touchMove", 1);
  await touch("touchEnd", 1);
}

const METZ = [["terrain//Bois de Failly", [10, 32]], ["terrain//Noisseville", [48, 26]]];

both("a mouse draws, names, bends and moves things on the map", async (open) => {
  const page = await open("metz-1870");
  const at = await surveyed(page, ...METZ);
  const chosen = () => page.getByLabel("Chosen").inputValue();

  await page.mouse.click(...at(31, 28));
  assert.equal(await chosen(), "objective//Servigny Church");
  await page.mouse.click(...at(29, 28), { delay: 50 });
  assert.equal(await chosen(), "terrain//Servigny");

  await press(page, "Road");
  await drag(page, at(2, 20), at(14, 20), at(22, 14));
  await written(page, /terrain "Road 1" { kind: road, path: \[\[2, 20\], \[14, 20\], \[22, 14\]\] }/);
  await page.locator(".map-inspector input:focus").waitFor();
  await type(page, "Lane");
  await drag(page, at(8, 20), at(8, 23));
  await written(page, /terrain "Lane" { kind: road, path: \[\[2, 20\], \[8, 23\], \[14, 20\], \[22, 14\]\] }/);
  await settled(page);
  await page.mouse.dblclick(...at(14, 20));
  await written(page, /\[8, 23\], \[22, 14\]/);

  await drag(page, at(47, 4.5), at(51, 4.5));
  await written(page, /leader "Le Bœuf"\n {4}at: \[52, 8\]\n {4}5 "French Line"/);
  await settled(page);
  await shoot(page, "map");
  await press(page, "Undo");
  await written(page, /at: \[48, 8\]/);

  await page.mouse.click(...at(39, 47));
  await press(page, "Delete");
  await page.locator(".map-bar", { hasText: "cannot be deleted while it is used" }).waitFor();
});

both("the keyboard alone draws and moves, and no press is dropped", async (open) => {
  const page = await open("practice-field");
  await settled(page);
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  await page.getByRole("button", { name: "Building", exact: true }).focus();
  await keys("Enter", "Shift+ArrowLeft", "Enter");
  await written(page, /terrain "Building 1" { kind: building, at: \[19, 18\], size: \[6, 4\] }/);
  await page.locator(".map-inspector input:focus").waitFor();
  await keys("Enter", ...Array(7).fill("ArrowRight"), "ArrowUp");
  await written(page, /at: \[26, 19\], size/);
  await keys("p", "ArrowLeft");
  await written(page, /at: \[25.5, 19\], size: \[7, 4\]/);
  await keys("[");
  await written(page, /kind: building, outline: /);
  await keys("Escape", "n", "n", "n", "ArrowUp", "]", "]", "]");
  await written(page, /unit "Red Foot 1" {\s+troop: "Foot", at: \[12, 7\],[^}]*facing: north_east/);
  await keys("Shift+N", "Shift+N", "Shift+N", "Delete");
  await written(page, /Building/, false);
});

both("fingers pinch, draw point by point and place a late command", async (open) => {
  const page = await open("metz-1870", TABLET);
  let at = await surveyed(page, ...METZ);
  await page.getByRole("button", { name: "Place Imperial Guard" }).tap();
  await page.touchscreen.tap(...at(6, 3));
  await written(page, /arrives: on_call\n {4}at: \[6, 3\]/);

  await page.getByRole("button", { name: "Marsh", exact: true }).tap();
  for (const point of [at(60, 24), at(70, 24), at(66, 32)]) await page.touchscreen.tap(...point);
  await page.getByRole("button", { name: "Finish" }).tap();
  await written(page, /kind: marsh, outline: \[\[60, 24\], \[70, 24\], \[66, 32\]\]/);
  await page.getByLabel("Chosen").selectOption({ label: "Servigny Church" });
  for (const _ of [3, 4, 5]) await page.getByRole("button", { name: "More points" }).tap();
  await written(page, /points: 5/);
  await settled(page);

  const [before, inch] = [await source(page), at(1, 0)[0] - at(0, 0)[0]];
  await swipe(page, [at(30, 28), at(24, 28)], [at(42, 28), at(48, 28)]);
  at = await surveyed(page, ...METZ);
  assert.ok(Math.abs((at(1, 0)[0] - at(0, 0)[0]) / inch - 2) < 0.05);
  assert.equal(await source(page), before);
  await swipe(page, [at(30, 28), at(33, 24)]);
  await written(page, /"Servigny Church" +{ at: \[33, 24\]/);
  await settled(page);
  await shoot(page, "map-tablet");
});
