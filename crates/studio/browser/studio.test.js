// Uses the studio as an author and a player would, in Chromium. check.sh runs this.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const { SABRE = "sabre", CHROMIUM } = process.env;
const DESK = { width: 1440, height: 860 };
const PHONE = { width: 375, height: 740 };

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/**
 * Opens a copy of an example. The test fails if the page throws, or asks for anything from elsewhere.
 * @param {TestContext} context @param {string} example @param {{width: number, height: number}} viewport @param {string} room
 */
async function open(context, example, viewport, room = "") {
  const folder = mkdtempSync(join(tmpdir(), "sabre-studio-"));
  cpSync(join("..", "..", "..", "examples", example), folder, { recursive: true });
  const server = spawn(SABRE, ["studio", folder, "--no-open"], { stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(server.stdout), "line");
  const page = await browser.newPage({ viewport });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  context.after(async () => {
    await page.close();
    server.kill();
    rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });
  await page.goto(url + room);
  return { page, file: join(folder, "scenario.sabre") };
}

/** @param {Page} page @param {string} name */
const shoot = (page, name) => page.screenshot({ path: `screenshots/${name}.png` });
/** @param {Page} page @param {string} name */
const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
/** @param {Page} page @param {string} name */
const turnTo = (page, name) => page.getByRole("tab", { name, exact: true }).click();

/** Pastes at the end of the file. @param {Page} page @param {string} text */
async function append(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.locator(".cm-content").evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** @param {Page} page */
async function save(page) {
  await press(page, "Save");
  await page.getByRole("button", { name: "Saved" }).waitFor();
}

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

test("an author drags, ticks, types, mends and prints", async (context) => {
  const { page, file } = await open(context, "metz-1870", DESK);
  await page.locator('[data-name="Bois de Failly"]').hover();
  await shoot(page, "map");
  const inch = ((await page.locator(".cloth").boundingBox())?.width ?? 0) / 72;
  const wood = await page.locator('[data-name="Bois de Failly"]').boundingBox();
  assert.ok(wood);
  await page.mouse.move(wood.x + 10, wood.y + 10);
  await page.mouse.down();
  await page.mouse.move(wood.x + 10 - 2 * inch, wood.y + 10 + 6 * inch, { steps: 3 });
  await page.mouse.up();
  await page.locator(".cm-line", { hasText: "at: [8, 26]" }).waitFor();

  await turnTo(page, "Switches");
  await page.getByRole("checkbox", { name: /^One Third/ }).check();
  await page.locator(".cm-line", { hasText: 'switch "One Third"' }).waitFor();
  await shoot(page, "switches");

  await turnTo(page, "Cards");
  await page.getByAltText("Rain Squall").waitFor();
  const fog = '\ncard "<b>Fog</b>" { text: "Nobody can see." }\namend every deck { +1 "<b>Fog</b>", +1 "Rain Squall" }\n';
  await append(page, fog.replace("Squall", "Sqall"));
  await page.locator(".problem", { hasText: 'Did you mean "Rain Squall"?' }).waitFor();
  await page.locator("#stale").waitFor();
  await shoot(page, "fault");
  await press(page, "Mend it");
  await page.getByAltText("<b>Fog</b>").first().waitFor();

  await append(page, "amend every deck { +1 ");
  await page.keyboard.type('"Baz');
  await page.getByRole("option", { name: /Bazaine Hesitates/ }).waitFor();
  await page.getByRole("option", { name: /Bazaine Hesitates/ }).click();
  await page.keyboard.type(" }");
  await page.getByText("No faults.").waitFor();
  await shoot(page, "cards");

  await turnTo(page, "Decks");
  await page.getByRole("cell", { name: "<b>Fog</b>" }).first().waitFor();
  await shoot(page, "decks");
  const moved = readFileSync(file, "utf8").replace("at: [10, 32]", "at: [8, 26]");
  const ticked = moved.replace(/switch "Variable Terrain".*\n/, '$&  switch "One Third"\n');
  await save(page);
  assert.equal(readFileSync(file, "utf8"), `${ticked}${fog}amend every deck { +1 "Bazaine Hesitates" }`);

  const [pdf] = await Promise.all([page.waitForEvent("download"), press(page, "PDF")]);
  assert.equal(readFileSync(await pdf.path(), "latin1").slice(0, 4), "%PDF");
});

test("odds and balance are worked out, and a change on disk is never lost", async (context) => {
  const { page, file } = await open(context, "smallest", DESK);
  await turnTo(page, "Odds");
  await page.locator(".answer table").first().waitFor();
  await shoot(page, "odds");
  await page.getByLabel("Odds of").fill("roll(d4) > 1");
  await press(page, "Work it out");
  await page.getByRole("cell", { name: "75.0%" }).waitFor();
  await turnTo(page, "Balance");
  await page.getByRole("spinbutton").fill("10");
  await press(page, "Run");
  await page.getByText("Games played: 10.").waitFor();
  await shoot(page, "balance");

  appendFileSync(file, "# from Notepad\n");
  await page.locator(".cm-line", { hasText: "# from Notepad" }).waitFor();
  await append(page, "on setup { while yes { } }");
  appendFileSync(file, "# again\n");
  await press(page, "Save");
  await page.getByText("has changed on disk").waitFor();
  assert.match(readFileSync(file, "utf8"), /# again\n$/);
  await page.locator(".problem.error").waitFor();
  await press(page, "Load it from disk");
  await page.getByText("No faults.").waitFor();
});

test("a game is played on the map against a bot, undone, and found again after a reload", async (context) => {
  const { page } = await open(context, "metz-1870", DESK, "#play");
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

test("the table fits a phone, and takes real dice", async (context) => {
  const { page } = await open(context, "metz-1870", PHONE, "#table");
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
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
});

test("a game with no armies is shown and played without a word of them", async (context) => {
  const { page } = await open(context, "en-garde-duel", DESK);
  await page.locator(".cards img").first().waitFor();
  await page.getByRole("link", { name: "Play" }).click();
  await press(page, "Begin");
  await playOn(page, 3);
  await shoot(page, "fencing");
  assert.doesNotMatch(await page.locator("body").innerText(), /impetus|\bunits?\b|\barm(y|ies)\b/i);
});
