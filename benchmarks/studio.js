// Times the single page in Chromium, and prints a Markdown table. See README.md.

import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const RUNS = 5;

const root = join(import.meta.dirname, "..");
/** @type {typeof import("../crates/studio/browser/node_modules/playwright-core/index.js")} */
const { chromium } = createRequire(join(root, "crates/studio/browser/"))("playwright-core");
const url = pathToFileURL(process.argv[2] ?? join(root, "target/web/sabretache.html")).href;

/** @typedef {import("../crates/studio/browser/node_modules/playwright-core/index.js").Page} Page */

/** By the page's clock: from the last key or press, or else from when it began to load, until some element is there. @param {Page} page @param {string} selector @returns {Promise<number>} */
async function until(page, selector) {
  const time = (/** @type {string} */ selector) => document.querySelector(selector) && performance.now() - Number(document.body.dataset.pressed ?? 0);
  return Number(await (await page.waitForFunction(time, selector, { polling: 2 })).jsonValue());
}

/** @returns {Promise<Record<string, number[]>>} */
async function run() {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu"] });
  const context = await browser.newContext();
  await context.addInitScript(() => {
    for (const sort of ["keydown", "click"]) addEventListener(sort, () => (document.body.dataset.pressed = String(performance.now())), true);
  });
  let page = await context.newPage();
  await page.goto(url, { waitUntil: "commit" });
  const gallery = await until(page, ".tiles a");
  await page.close();

  page = await context.newPage();
  await page.goto(`${url}?open=example/metz-1870`, { waitUntil: "commit" });
  const map = await until(page, "#map-panel [data-id]");
  await page.getByText("No faults.").waitFor();
  await page.getByRole("button", { name: "Print", exact: true }).click();
  await page.getByRole("button", { name: "Make the PDF" }).click();
  await page.waitForFunction(() => document.querySelector("dialog")?.ariaBusy === "true");
  const pack = await until(page, 'dialog[aria-busy="false"]');
  await page.keyboard.press("Escape");

  await page.getByRole("button", { name: "Source", exact: true }).click();
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\nrule sum = 1 + turn_");
  await page.keyboard.press("Backspace");
  const keys = [];
  for (const key of "qzxqzxqzx") {
    await page.waitForTimeout(300);
    await page.evaluate(() => document.querySelectorAll(".problem").forEach((problem) => problem.remove()));
    await page.keyboard.press(key);
    keys.push(await until(page, ".problem.error"));
  }
  await browser.close();
  return { "the gallery is ready": [gallery], "Metz is open, with its map": [map], "a keystroke's diagnostics": keys, "the pack for Metz": [pack] };
}

const runs = [];
for (let count = 0; count < RUNS; count += 1) runs.push(await run());
console.log("| work | median | slowest |\n|---|---|---|");
for (const work of Object.keys(runs[0] ?? {})) {
  const times = runs.flatMap((run) => run[work] ?? []).sort((a, b) => a - b);
  console.log(`| ${work} | ${times[times.length >> 1]?.toFixed(0)} ms | ${times.at(-1)?.toFixed(0)} ms |`);
}
