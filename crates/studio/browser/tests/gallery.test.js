// Work coming in, being kept, and going out.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SABRE, append, both, downloaded, gallery, press, scratch, shoot, texts, toSource, type, upload, visit, written } from "./harness.js";

const toGallery = (page) => page.getByRole("link", { name: "Gallery" }).click();
const titled = (page, title) => page.locator("#title", { hasText: title }).waitFor();

both("a new battle outlives its tab, and goes out and comes back as a zip and as a link", async (_, context, form) => {
  const url = await gallery(context, form);
  let page = await visit(context, url);
  await page.locator(".cover img").first().waitFor();
  await shoot(page, `gallery-${form}`);
  await press(page, "New battle");
  await page.keyboard.type("<b>Ford</b>\n");
  await toSource(page);
  await type(page, "# mine");
  if (form === "server") await page.keyboard.press("Control+s").then(() => page.getByRole("button", { name: "Saved" }).waitFor());
  const [browser, mine] = [page.context(), await texts(page)];
  await page.close();

  page = await browser.newPage();
  await page.goto(url);
  await page.getByRole("link", { name: /<b>Ford<\/b>/ }).click();
  await written(page, /# mine$/);
  await press(page, "Export");
  const zip = await downloaded(page, () => press(page, "Zip"));
  await press(page, "Link");
  const link = await page.getByLabel("The link").inputValue();
  await shoot(page, "export");
  assert.match(link, /^sabretache\.html#link=[\w-]+$/);

  await page.goto(url + link.slice(link.indexOf("#"), -20));
  await page.getByText("This link cannot be opened: it is damaged, or has been cut short.").waitFor();
  await upload(page, "Open a file…", { "half.zip": zip.subarray(0, zip.length / 2) });
  await page.getByText("half.zip cannot be opened").waitFor();
  await upload(page, "Open a file…", { "whole.zip": zip });
  await written(page, /# mine$/);
  assert.deepEqual(await texts(page), mine);
  await page.goto(url + link.slice(link.indexOf("#")));
  await written(page, /# mine$/);
  assert.deepEqual(await texts(page), mine);
  await toGallery(page);
  await page.getByRole("heading", { name: "Your scenarios" }).waitFor();
  assert.equal(await page.getByRole("link", { name: /<b>Ford<\/b>/ }).count(), 3);
});

both("a folder with pictures gives the command's own bundle, pack and book", async (_, context, form) => {
  const [example, built] = [join(ROOT, "examples/normandy-1944"), scratch(context)];
  for (const command of ["build", "book"]) execFileSync(SABRE, [command, example], { cwd: built, stdio: "ignore" });
  const page = await visit(context, await gallery(context, form));
  await upload(page, "Open a folder…", example);
  await titled(page, "The Farm at Le Mesnil");
  await press(page, "Print");
  await page.getByLabel("Paper").waitFor();
  await shoot(page, "print");
  const isSame = async (name, file) => assert.ok((await downloaded(page, () => press(page, name))).equals(readFileSync(join(built, file))), file);
  await isSame("Make the PDF", "build/normandy-1944.pdf");
  await page.keyboard.press("Escape");
  await press(page, "Export");
  await isSame("Bundle", "build/normandy-1944.bundle.json");
  await isSame("A4", "normandy-1944-book.pdf");
}, ["page"]);

both("a bundle and a spreadsheet open, and files are added to a copy", async (_, context, form) => {
  const page = await visit(context, await gallery(context, form));
  await upload(page, "Open a file…", { "Mill.csv": "Army,Troop,Count\nRed,Line Infantry,2\nBlue,Line Infantry,3\n" });
  await titled(page, "Mill");
  await written(page, /3 "Line Infantry"/);
  await toGallery(page);
  await upload(page, "Open a file…", { "ford.bundle.json": readFileSync(join(ROOT, "tests/frozen/ford.bundle.json")) });
  await append(page, '\ncard "Hail" { text: "Ouch." }');
  await press(page, "Files");
  await upload(page, "Add files…", { "house.sabre": 'amend every deck { +1 "Hial" }', "map.svg": "<svg/>" });
  await page.getByText("map.svg is added.").waitFor();
  await shoot(page, "files");
  await page.keyboard.press("Escape");
  await press(page, "Mend it");
  await written(page, /\+1 "Hail"/);
  await page.keyboard.press("Control+s");
  await page.getByRole("button", { name: "Saved" }).waitFor();
  await page.reload();
  await written(page, /\+1 "Hail"/);
  await page.getByText("No faults.").waitFor();

  await press(page, "Manual");
  await page.getByRole("link", { name: "Cookbook" }).click();
  await page.locator(".manual pre").first().waitFor();
  await shoot(page, "manual");
});
