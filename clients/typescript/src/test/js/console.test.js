// The operator's console, on the town that ConsoleTest sets up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { launch, origin, screenshot } from "./support/browser.js";

const { STEMCALL_LINK: link, STEMCALL_TOKEN: token, STEMCALL_VICTIM: victim } = process.env;
// A browser logs each refused request.
const page = await (await launch(/status of (401|422)/)).newPage();

const open = (name) => page.locator("nav").getByRole("link", { name }).click();
const row = (text) => page.locator("tbody tr", { hasText: text }).first();
const control = (label) => page.getByLabel(label, { exact: true });
const press = (name, where = page) => where.getByRole("button", { name, exact: true }).click();
const confirm = (name) => press(name, page.getByRole("dialog").last());
const shown = (text) => page.getByText(text).first().waitFor();

test("a link logs in, leaves the address, and shows the cluster", async () => {
  await page.goto(link);
  await shown("2 nodes");
  assert.equal(page.url(), `${origin}/console/#overview`);
  await page.locator(".tiles a", { hasText: /Entities120/ }).waitFor();
  await Promise.all([row("server.Enter").waitFor(), row("Player.Bag").waitFor()]);
  assert.equal(await page.locator(".plot canvas").count(), 6);
  await screenshot(page, "console-overview");
});

test("errors have their file and line, and players' text stays text", async () => {
  await open("Errors");
  await row(/Town.js:\d+.*Trip failed.*<b>tripped<\/b>/).waitFor();
  await screenshot(page, "console-errors");
  await open("Players");
  await row("Ann").waitFor();
  await screenshot(page, "console-players");
  await control("Search").fill("onerror");
  await shown("1 in all");
  await row("<img src=x onerror=alert(1)>").waitFor();
  assert.equal(await page.locator("img, td b").count(), 0);
});

test("a queue shows its tickets", async () => {
  await open("Queues");
  await row(/RankedDuel2 of 2.*11/).waitFor();
  await screenshot(page, "console-queues");
});

test("entities are paged, and one is edited", async () => {
  await open("Entities");
  await shown("120 in all · Page 1");
  await press("Next");
  await shown("Page 2");
  await screenshot(page, "console-entities");
  await row("Lamp").getByRole("link").first().click();
  await press("Edit Lit");
  await control("Lit").check();
  await confirm("Save");
  await row(/Lit.*true/).waitFor();
});

test("an edit is checked, and keeps what wasn't touched", async () => {
  await control("Open an account").fill(victim);
  await page.keyboard.press("Enter");
  await press("Edit Seed");
  await control("Seed").fill("-1");
  await confirm("Save");
  await shown("outside the range of uint64");
  await control("Seed").fill("0xffffffffffffffff");
  await confirm("Save");
  await row("18446744073709551615").waitFor();
  await press("Edit Bag");
  await control("Bag element.rarity").selectOption("Rare");
  await screenshot(page, "console-edit");
  await confirm("Save");
  await row('[{name: "rope\\r\\nand hook", rarity: "Rare", weight: 1.1}]').waitFor();
  await screenshot(page, "console-account");
});

test("an account is exported and banned, and erasing asks first", async () => {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Export")]);
  assert.equal(JSON.parse(readFileSync(await download.path(), "utf8")).properties.Nick, "Hal");
  await press("Ban");
  await control("Reason, which the player is told").fill("cheating");
  await confirm("Ban");
  await page.locator("dd", { hasText: "cheating" }).waitFor();
  await press("Erase");
  await confirm("Erase");
  assert.equal(await page.locator("dialog input:invalid").count(), 1);
  await page.locator("dialog input").fill("erase");
  await confirm("Erase");
  await shown("with no saved properties");
  await open("Bans");
  await press("Unban", row("cheating"));
  await confirm("Unban");
  await shown("Nobody is banned");
});

test("a leaderboard is shown, and a score is removed", async () => {
  await open("Leaderboards");
  await row(/1234567.125.*Cy/).waitFor();
  await screenshot(page, "console-leaderboard");
  await press("Remove", row("Cy"));
  await confirm("Remove");
  await row("Cy").waitFor({ state: "detached" });
});

test("admin handlers run, the scripts reload, and all of it is in the audit log", async () => {
  await open("Scripts");
  await press("Run Remember");
  await control("argument 1").fill("motd");
  await confirm("Run");
  await shown("Refused: no text");
  await control("argument 2").fill("hello");
  await confirm("Run");
  await shown('{"key":"motd"}');
  await press("Close");
  await press("Reload scripts");
  await confirm("Reload");
  await shown("The scripts have been reloaded");
  await press("Close");
  await open("Storage");
  await row('{text: "hello"}').waitFor();
  await open("Audit");
  await control("Search").fill("ida");
  await row("reload").waitFor();
  const actions = await page.locator("tbody tr", { hasText: "ida" }).locator("td:nth-child(3)").allTextContents();
  assert.deepEqual(actions.slice(0, 8), ["reload", "run", "run", "remove score", "unban", "erase", "ban", "export"]);
  await screenshot(page, "console-audit");
});

test("after logging out nothing shows, the link is used up, and the token logs in", async () => {
  await press("Log out");
  await control("Admin token").waitFor();
  assert.equal(await page.locator("main").textContent(), "");
  await page.goto(link);
  await shown("This link has been used");
  await screenshot(page, "console-login");
  await control("Your name, for the audit log").fill("joe");
  await control("Admin token").fill(token);
  await press("Log in");
  await shown("2 nodes");
});
