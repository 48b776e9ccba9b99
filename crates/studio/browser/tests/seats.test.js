// A device for each side. These need a server, so none is tried in the single page.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DESK, PHONE, ROOT, press, scratch, serve, shoot, visit } from "./harness.js";

const HOST = ["--host", "127.0.0.1"];

const AMBUSH = `scenario "Ambush" { size: [48, 36] }
army "Red" { edge: south, 2 "Foot", unit "Lurkers" { troop: "Foot", at: [4, 2], hidden: yes } }
army "Blue" { edge: north, 2 "Foot", unit "Skulkers" { troop: "Foot", at: [44, 34], hidden: yes } }
`;

/** A phone, with all that the studio has sent it since it was opened. */
async function phone(context, url) {
  const [page, replies] = [await visit(context, url, PHONE), []];
  page.on("response", (response) => response.url().includes("/api/") && replies.push(response.text().catch(() => "")));
  return Object.assign(page, { heard: () => Promise.all(replies) });
}

/** Asks a route as the page would. */
const post = (page, route, request = {}) =>
  page.evaluate(
    async ([route, request]) => {
      const { key } = JSON.parse(Object.entries(sessionStorage).find(([name]) => name.startsWith(`seat ${location.pathname} `))?.[1] ?? "{}");
      return (await fetch(`api/${route}`, { method: "POST", body: JSON.stringify({ room: "play", key, ...request }) })).json();
    },
    [route, request],
  );

/** Waits until a page, by itself, shows the last line that its seat has been told. */
async function inStep(page) {
  const { story } = await post(page, "game");
  const shows = (texts) => texts.every((text, at) => document.querySelectorAll("main:not([hidden]) .story li")[at]?.textContent === text);
  await page.waitForFunction(shows, story.map(({ text }) => text).reverse());
}

/** Has each question answered from its own seat's phone, as the rules think best. */
async function playOn(pages, count) {
  for (let answered = 0; answered < count; answered += 1) {
    const games = await Promise.all(pages.map((page) => post(page, "game")));
    const asked = games.findIndex(({ question }) => question);
    if (asked < 0) break;
    await post(pages[asked], "act", { step: games[asked].step, action: { reply: { choice: { choice: games[asked].hint } } } });
  }
  for (const page of pages) await inStep(page);
}

async function beginForTwo(page) {
  await page.locator("#play select").nth(1).selectOption("person");
  await press(page, "Begin");
}

/** Begins a game on a desk, and seats a phone in each seat by its link. */
async function club(context, url) {
  const host = await visit(context, `${url}#play`, DESK);
  await beginForTwo(host);
  await press(host, "Menu");
  await press(host, "Devices");
  const phones = [];
  for (const seat of [0, 1]) {
    await press(host, "Show the code");
    phones.push(await phone(context, await host.locator(".invitation a").getAttribute("href")));
    await phones[seat].getByRole("button", { name: /^Play as/ }).click();
    await host.locator(".devices .seated").nth(seat).waitFor();
  }
  await host.locator("h2", { hasText: "Every player has a device" }).waitFor();
  return { host, phones };
}

/** Each seat's secrets have reached its own phone, and never the other. */
async function assertApart(phones, secrets) {
  for (const [seat, page] of phones.entries()) {
    const all = [...(await page.heard()), await page.content()].join("\n");
    for (const secret of secrets[seat]) assert.ok(all.includes(secret), `seat ${seat} was not told ${secret}`);
    for (const secret of secrets[1 - seat]) assert.ok(!all.includes(secret), `seat ${seat} was told ${secret}`);
  }
}

test("two phones keep their hidden units apart, and outlive a lost network and a killed studio", async (context) => {
  const folder = scratch(context);
  writeFileSync(join(folder, "scenario.sabre"), AMBUSH);
  const { server, url } = await serve(context, folder, ...HOST);
  const { host, phones } = await club(context, url);
  await playOn(phones, 4);

  const outOfTouch = (page) => page.getByText("Out of touch");
  const asked = (await post(phones[0], "game")).question ? 0 : 1;
  const sleeper = phones[1 - asked];
  await sleeper.context().setOffline(true);
  await outOfTouch(sleeper).waitFor();
  await shoot(sleeper, "seat-out-of-touch");
  await playOn([phones[asked]], 3);
  await sleeper.context().setOffline(false);
  await outOfTouch(sleeper).waitFor({ state: "hidden" });
  await inStep(sleeper);

  const before = await Promise.all(phones.map((page) => post(page, "game")));
  server.kill("SIGKILL");
  await once(server, "exit");
  for (const page of phones) await outOfTouch(page).waitFor();
  const again = await serve(context, folder, ...HOST);
  for (const page of phones) await outOfTouch(page).waitFor({ state: "hidden" });
  assert.deepEqual(await Promise.all(phones.map((page) => post(page, "game"))), before);
  await playOn(phones, 2);
  await assertApart(phones, [["Lurkers"], ["Skulkers"]]);

  await host.goto(`${again.url}#play`);
  await press(host, "Blue, instead of the other device");
  await phones[1].getByText("This page is out of the game").waitFor();
  await host.locator("#play .story").waitFor({ state: "attached" });
  await inStep(host);
});

test("in Metz, a page at the start form joins the game, and each page keeps to its own side", async (context) => {
  const { url } = await serve(context, scratch(context), "metz-1870");
  const [first, second] = [await phone(context, `${url}#play`), await phone(context, `${url}#play`)];
  await second.getByRole("button", { name: "Begin" }).waitFor();
  await beginForTwo(first);
  await second.getByText("Who is at this screen?").waitFor();
  await shoot(second, "seat-choice");
  await first.getByText("For the eyes of").waitFor();
  await press(second, "Prussians");
  await second.locator("#play .story").waitFor({ state: "attached" });
  await press(first, "Menu");
  await press(first, "Devices");
  await first.locator(".devices .seated").waitFor();
  await press(first, "Close");
  await first.getByText("For the eyes of French").waitFor();
  await press(first, "Show");
  // Until then the first was a screen for both. Both are at the author's own address, so each also has his files on its desk.
  for (const page of [first, second]) {
    const [{ heard }, shared] = [page, page === first ? (await page.heard()).length : 0];
    page.heard = async () => (await heard()).slice(shared).filter((reply) => !reply.startsWith('{"files"'));
  }
  await playOn([first, second], 6);
  await shoot(second, "seat-metz");
  const briefings = [...readFileSync(join(ROOT, "examples/metz-1870/armies.sabre"), "utf8").matchAll(/briefing: "(.*)"/g)].map(([, text]) => text);
  await assertApart([first, second], [[briefings[0], "French infantry are up one die in melee."], [briefings[1]]]);
});

test("in the duel, each phone is sent its own hand and never the other's", async (context) => {
  const { url } = await serve(context, scratch(context), "en-garde-duel", ...HOST);
  const { phones } = await club(context, url);
  await playOn(phones, 6);
  await shoot(phones[1], "seat-duel");
  for (const [seat, page] of phones.entries()) {
    const games = (await page.heard()).filter((text) => text.includes('"view"')).map((text) => JSON.parse(text));
    const held = (by) => games.flatMap(({ view }) => view.seats[by].piles.find(({ name }) => name === "hand").cards);
    assert.deepEqual([held(seat).length > 0, held(1 - seat)], [true, []]);
    assert.ok(games.every(({ question, story }) => (question?.seat ?? seat) === seat && story.every(({ only_to }) => only_to !== 1 - seat)));
    assert.doesNotMatch(await page.locator("body").innerText(), /impetus|\bunits?\b|\barm(y|ies)\b/i);
  }
});

test("a saved game opens from the command line, and the next time goes on from where it was left", async (context) => {
  const folder = scratch(context);
  copyFileSync(join(ROOT, "tests/frozen/ford.save.json"), join(folder, "ford.save.json"));
  const { server, url } = await serve(context, folder, "ford.save.json");
  const page = await visit(context, url, PHONE);
  await page.locator("#play .story li", { hasText: "Turn 2" }).waitFor({ state: "attached" });
  await playOn([page], 1);
  const before = await post(page, "game");
  server.kill("SIGKILL");
  await once(server, "exit");
  await page.goto((await serve(context, folder, "ford.save.json")).url);
  assert.deepEqual(await post(page, "game"), before);
});
