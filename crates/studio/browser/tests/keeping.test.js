// Nothing is lost: not to a change on disk, a closed server, a full store or a source that the browser cannot read.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { append, both, downloaded, gallery, press, scratch, serve, shoot, texts, upload, visit, written } from "./harness.js";

test("a change on disk is taken in, or set beside the page's own", async (context) => {
  const folder = scratch(context, "metz-1870");
  const [main, armies] = [join(folder, "scenario.sabre"), join(folder, "armies.sabre")];
  const { server, url } = await serve(context, folder);
  const [page, before] = [await visit(context, url), readFileSync(armies, "utf8")];
  await written(page, /army "French"/);
  appendFileSync(main, "# from Notepad\n");
  await written(page, /# from Notepad/);

  await append(page, "# from the page\n");
  appendFileSync(main, "# again\n");
  rmSync(armies);
  await page.getByText("scenario.sabre has been changed both here and outside this page. armies.sabre has been deleted").waitFor();
  await press(page, "Save");
  await page.locator("del", { hasText: "# again" }).waitFor();
  await page.locator("ins", { hasText: "# from the page" }).waitFor();
  await shoot(page, "conflict");
  assert.match(readFileSync(main, "utf8"), /# again\n$/);
  await press(page, "Keep this page's");
  await page.getByRole("heading", { name: "armies.sabre has been deleted" }).waitFor();
  await press(page, "Keep this page's");
  await page.getByRole("button", { name: "Saved" }).waitFor();
  assert.match(readFileSync(main, "utf8"), /# from Notepad\n# from the page\n$/);
  assert.equal(readFileSync(armies, "utf8"), before);
  assert.equal(await page.locator(".notice").count(), 0);

  server.kill();
  await page.getByText("The studio cannot be reached.").first().waitFor();
});

both("what the browser cannot do or keep is said, and the work is still there", async (_, context) => {
  const page = await visit(context, await gallery(context, "page"));
  await press(page, "New battle");
  await page.keyboard.type("Ford\n");
  await append(page, "on setup { while yes { } }\n");
  await page.locator(".problem.error", { hasText: /never ends|too long|steps/ }).waitFor();
  await press(page, "Undo");

  // Each rule waits on the next for its type, and each is as deep as an expression may be.
  const rule = (at) => `rule deep_${at} = ${"(".repeat(120)}deep_${at + 1}${" + 1)".repeat(120)}\n`;
  await append(page, `${Array.from({ length: 20 }, (_, at) => rule(at)).join("")}rule deep_20 = 1${" + 1".repeat(990)}\n`);
  await page.getByText(/nested too deeply for a browser|No faults\./).first().waitFor();
  await press(page, "Undo");
  await page.getByText("No faults.").waitFor();

  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function () {
      this.transaction.abort();
    };
  });
  await append(page, "# no room\n");
  await page.getByText("The browser will not keep your work").waitFor();
  await shoot(page, "full");
  await press(page, "Export");
  const [zip, mine] = [await downloaded(page, () => press(page, "Zip")), await texts(page)];
  assert.match(mine["scenario.sabre"], /# no room/);

  const other = await visit(context, await gallery(context, "page"));
  await upload(other, "Open a file…", { "rescued.zip": zip });
  await written(other, /# no room/);
}, ["page"]);

// This is how the first single page kept its files. It is never changed.
both("what the first version of the store holds is opened", async (_, context) => {
  const page = await visit(context, await gallery(context, "page"));
  await page.evaluate(async () => {
    const done = (it, event) => new Promise((resolve) => it.addEventListener(event, resolve));
    await done(indexedDB.deleteDatabase("sabretache"), "success");
    const request = indexedDB.open("sabretache", 1);
    await done(request, "upgradeneeded");
    const chunks = request.result.createObjectStore("chunks");
    chunks.put(new TextEncoder().encode('scenario "Old '), ["/old/scenario.sabre", 0]);
    chunks.put(new TextEncoder().encode('Ford"\n'), ["/old/scenario.sabre", 14]);
    await done(request, "success");
  });
  await page.reload();
  await page.getByRole("link", { name: /Old Ford/ }).click();
  await written(page, /^scenario "Old Ford"\n$/);
}, ["page"]);
