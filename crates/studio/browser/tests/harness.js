// Opens the studio in Chromium, in either of its forms.
//
// SABRE is the program. PAGE is the single page: with it, what is declared with `both` is tried in that form too.
// With ASSETS set, the server's page is taken from ../assets as that stands, so a change to it needs no build.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const { SABRE = "sabre", CHROMIUM, PAGE, ASSETS } = process.env;
export const ROOT = resolve(import.meta.dirname, "../../../..");
export const DESK = { viewport: { width: 1280, height: 800 } };
export const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** A folder that lasts as long as the test, with a copy of an example if one is named. */
export function scratch(context, example) {
  const folder = mkdtempSync(join(tmpdir(), "sabre-studio-"));
  if (example) cpSync(join(ROOT, "examples", example), folder, { recursive: true });
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  return folder;
}

/** Runs `sabre studio` in a folder, until the test ends. */
export async function serve(context, folder, ...args) {
  const server = spawn(SABRE, ["studio", "--no-open", ...args], { cwd: folder, stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => server.kill());
  const [url] = await Promise.race([once(createInterface(server.stdout), "line"), once(server, "exit").then(() => [])]);
  assert.ok(url, "The studio did not start.");
  return { server, url };
}

/** A browser of its own. The test fails if a page in it throws, or asks for anything but the studio. */
export async function visit(context, url, device = DESK) {
  const [session, faults] = [await browser.newContext(device), []];
  const own = new URL(url).protocol === "file:" ? url.split(/[?#]/)[0] : new URL(url).origin;
  session.setDefaultTimeout(90_000);
  session.on("weberror", (error) => faults.push(error.error().message));
  session.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  session.on("request", (request) => request.url().startsWith(own) || /^(blob|data):/.test(request.url()) || faults.push(request.url()));
  if (ASSETS) {
    const asset = (url) => url.pathname.split("/").slice(2).join("/") || "index.html";
    const isAsset = (url) => url.protocol === "http:" && /^(?!api\/).*\.(js|css|html|svg)$/.test(asset(url));
    await session.route(isAsset, (route) => route.fulfill({ path: join(ROOT, "crates/studio/assets", asset(new URL(route.request().url()))) }));
  }
  context.after(async () => {
    await session.close();
    assert.deepEqual(faults, []);
  });
  const page = await session.newPage();
  await page.goto(url);
  return page;
}

/** The address of the gallery, in one form of the studio. */
export const gallery = async (context, form) => (form === "page" ? pathToFileURL(PAGE).href : (await serve(context, scratch(context))).url);

/** Declares a test for each form. Its body is given `open(example, device, room)`, which gives a page, and the test's context. */
export function both(name, body, forms = ["server", "page"]) {
  for (const form of forms.filter((form) => PAGE || form !== "page")) {
    test(`${name} (${form})`, (context) => {
      const open = async (example, device = DESK, room = "") => {
        const url = form === "page" ? pathToFileURL(PAGE).href : (await serve(context, scratch(context), example)).url;
        return visit(context, `${url}?open=example/${example}${room}`, device);
      };
      return body(open, context, form);
    });
  }
}

export const shoot = (page, name) => page.screenshot({ path: join(import.meta.dirname, "../screenshots", `${name}.png`) });
export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();
export const turnTo = (page, name) => page.getByRole("tab", { name, exact: true }).click();

/** At a person's speed. */
export const type = (page, text) => page.keyboard.type(text, { delay: 120 });

/** The text of each file, as the editor has it now. */
export const texts = (page) => page.evaluate(() => globalThis.studio.texts());

/** Waits until some file's text matches, or none does. */
export function written(page, pattern, isThere = true) {
  const check = ([source, flags, isThere]) => Object.values(globalThis.studio?.texts() ?? {}).some((text) => new RegExp(source, flags).test(text)) === isThere;
  return page.waitForFunction(check, [pattern.source, pattern.flags, isThere]);
}

/** Puts the cursor at the end of the source. */
export async function toSource(page) {
  const toggle = page.getByRole("button", { name: "Source", exact: true });
  await page.locator("#files [role=tab]").first().waitFor({ state: "attached" });
  if ((await toggle.getAttribute("aria-pressed")) === "false") await toggle.click();
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+End");
}

/** Pastes at the end of the source. */
export async function append(page, text) {
  await toSource(page);
  await page.locator(".cm-content").evaluate((content, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    content.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

/** The bytes of what is downloaded on some action. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await download.path());
}

/** Presses a button, and gives the chooser that it opens a folder's path, or some files by name and contents. */
export async function upload(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  await chooser.setFiles(typeof files === "string" ? files : Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
}
