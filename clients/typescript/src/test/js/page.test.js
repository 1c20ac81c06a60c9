// /stemcall.js in a real browser, from a host that runs the scenario with a short idle time.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, origin } from "./support/browser.js";
import { examples } from "./support/manual.js";

const IDLE_MS = 6000;
const POLLING = { polling: 20 };
const context = await launch();

const folder = `${process.env.STEMCALL_SCRIPTS}/public`;
const NO_ICON = '<link rel="icon" href="data:,">';
mkdirSync(folder);
writeFileSync(`${folder}/index.html`, NO_ICON);
writeFileSync(`${folder}/manual.html`, NO_ICON + examples("html")[0]);

async function tab(t, path = "/") {
  const page = await context.newPage();
  t.after(() => page.close());
  await page.goto(origin + path);
  return page;
}

const arrive = (page, reconnect = false) =>
  page.evaluate(async (reconnect) => {
    const { connect } = await import("/stemcall.js");
    window.events = [];
    const note = (...values) => window.events.push(values);
    window.player = await connect({ reconnect, on: { link: note, closed: note } });
    return window.player.account;
  }, reconnect);

test("the manual's page works", async (t) => {
  const page = await tab(t, "/manual.html");
  await page.getByText("2 + 3 = 5").waitFor();
});

test("two tabs are two players, even a duplicated tab, and a reload is the same account", async (t) => {
  const first = await tab(t);
  const account = await arrive(first);
  const second = await tab(t);
  await second.evaluate(
    (copy) => Object.assign(sessionStorage, copy),
    await first.evaluate(() => ({ ...sessionStorage })),
  );
  const other = await arrive(second);
  assert.notEqual(other, account);
  // A stall may have cost it its link for a moment, but not its player.
  assert.equal(await first.evaluate(() => window.player.ServerCall.Add(2, 3)), 5);

  await first.close();
  await second.reload();
  assert.equal(await arrive(second), other);
  assert.equal(await arrive(await tab(t)), account);
});

test("without Web Locks, as on plain HTTP, two tabs are two players and an account outlives its tab", async (t) => {
  const [first, second, third] = [await tab(t), await tab(t), await tab(t)];
  for (const page of [first, second, third]) await page.evaluate(() => delete Navigator.prototype.locks);
  const account = await arrive(first);
  // The mark has reached this tab, and with no timer it waits for the answer however slow the machine is.
  await second.waitForFunction(() => Object.keys(localStorage).some((key) => key.endsWith(" held")), null, POLLING);
  await second.evaluate(() => void (window.setTimeout = () => 0));
  assert.notEqual(await arrive(second), account);
  await first.evaluate(() => window.player.close());
  await first.close();
  assert.equal(await arrive(third), account);
});

test("a guest keeps its account when the browser clears the page's storage", async (t) => {
  const page = await tab(t);
  const account = await arrive(page);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.reload();
  assert.equal(await arrive(page), account);
  assert.equal(await page.evaluate(() => document.cookie), "");
});

test("a page that comes back from the Back button's cache logs in again", async (t) => {
  const page = await tab(t);
  const account = await arrive(page, true);
  const transition = (name) =>
    page.evaluate((name) => window.dispatchEvent(new PageTransitionEvent(name, { persisted: true })), name);
  await transition("pagehide");
  assert.equal(await page.evaluate(() => window.player.online), false);
  await transition("pageshow");
  await page.waitForFunction(() => window.player.online, null, POLLING);
  assert.deepEqual(
    await page.evaluate(async () => [window.player.account, await window.player.ServerCall.Add(2, 3), window.events]),
    [account, 5, []],
  );
});

test("a closed tab's player leaves at once", async (t) => {
  const [stays, goes] = [await tab(t), await tab(t)];
  for (const page of [stays, goes]) {
    await arrive(page);
    await page.evaluate(() => window.player.ServerCall.Enter("tabs", "Ann"));
  }
  await stays.waitForFunction(() => window.player.world.players.length === 2, null, POLLING);
  await goes.close({ runBeforeUnload: true });
  await stays.waitForFunction(() => window.player.world.players.length === 1, null, POLLING);
});

test("a player whose timers never fire stays, and its 64-bit integers are exact", async (t) => {
  const page = await tab(t);
  await page.evaluate(() => void (window.setTimeout = window.setInterval = window.requestAnimationFrame = () => 0));
  await arrive(page);
  await sleep(IDLE_MS * 1.25);
  assert.deepEqual(await page.evaluate(() => window.events), []);
  assert.equal(
    await page.evaluate(() => window.player.ServerCall.NextSigned(342161316540874753n)),
    342161316540874754n,
  );
});

test("run serves no playground", async () => {
  for (const path of ["/playground", "/playground/state.json"]) assert.equal((await fetch(origin + path)).status, 404);
});
