// The sample game's page, played from two tabs and a phone, over a slow link.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { launch, origin, screenshot } from "./support/browser.js";

const context = await launch();
// Lets a test cut a page's link, and keep new sockets from opening.
await context.addInitScript(() => {
  globalThis.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      globalThis.cut = () => this.close();
    }
    send(bytes) {
      if (globalThis.down) this.close();
      else super.send(bytes);
    }
  };
});

const sees = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor({ state: "attached" });
const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const avatar = (page, nick) => page.locator("#entities .avatar", { has: page.locator(".label", { hasText: nick }) });
const playable = (page) => page.locator("#panel:not([inert])").waitFor();

async function enter(page, label, text) {
  if (!(await page.getByLabel(label).isVisible())) await page.locator("summary").click();
  await page.getByLabel(label).fill(text);
  await page.getByLabel(label).press("Enter");
}

async function join(nick) {
  const page = await context.newPage();
  await page.goto(origin);
  await playable(page);
  await enter(page, "Your name", nick);
  await sees(page, "#notice", `You are now ${nick}.`);
  return page;
}

/** Where a page draws an avatar, in the arena's units. */
const spotOf = (page, nick) => avatar(page, nick).evaluate((it) => it.style.translate.split(" ").map(parseFloat));

/** Waits until a page draws an avatar's x between two bounds. */
async function reaches(page, nick, least, most) {
  await page.waitForFunction(
    ([shape, least, most]) => parseFloat(shape.style.translate) > least && parseFloat(shape.style.translate) < most,
    [await avatar(page, nick).elementHandle(), least, most],
  );
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

const ann = await join("Ann");
const bob = await join("Bob");

test("a snowball hits, and counts on the leaderboard", async () => {
  const { x, y } = await centreOf(avatar(bob, "Ann").locator(".body"));
  await bob.mouse.click(x, y);
  await avatar(ann, "Ann").locator(".hearts", { hasText: /^♥♥$/ }).waitFor();
  await sees(ann, "#leaders li", "Bob1");
});

test("the shop refuses in plain words, a potion shows, and prices follow a reload", async () => {
  await ann.keyboard.press("KeyQ");
  await sees(ann, "#notice", "You have no potion.");
  await click(ann, "Buy a potion");
  await sees(ann, "#gold", /^20 gold/);
  await click(ann, "Buy a key");
  await sees(ann, "#notice", "That costs 25 gold");
  await click(ann, "Drink potion ×1");
  await sees(bob, ".hasty", "Ann");
  await enter(ann, "Message", "You'll pay for that!");
  await sees(bob, ".speech", "pay for that");
  await screenshot(bob, "arena");

  await bob.evaluate(() => Array.from({ length: 8 }, () => document.getElementById("Key-use").click()));
  await sees(bob, "#notice", "Not so fast!");
  const shop = `${process.env.STEMCALL_SCRIPTS}/Shop.groovy`;
  writeFileSync(shop, readFileSync(shop, "utf8").replace("(Item.Potion): 10", "(Item.Potion): 12"));
  await sees(ann, "#Potion-buy", "Buy for 12");
});

test("chat stays text, and a whisper reaches only its receiver", async () => {
  const markup = "<img src=x onerror=alert(1)> <b>hi</b>";
  await enter(ann, "Message", markup);
  await sees(bob, "#messages li", `Ann${markup}`);
  assert.equal(await bob.locator("img").count(), 0);
  await enter(bob, "Message", "/wisper Ann secret");
  await sees(bob, "#notice", "To whisper");
  await enter(bob, "Message", "/whisper Cat secret");
  await sees(bob, "#notice", "Cat can't be reached");
  await enter(bob, "Message", "/W ann got a key?");
  await sees(ann, ".whisper", "Bobgot a key?");
  for (const page of [ann, bob]) assert.doesNotMatch(await page.locator("#messages").textContent(), /secret/);
  await enter(bob, "Message", "x".repeat(300));
  await sees(bob, "#notice", "too long");
});

test("while the link is down the page says so, and the shop is off", async () => {
  await bob.evaluate(() => ((globalThis.down = true), globalThis.cut()));
  await sees(bob, "#status", "Reconnecting…");
  await sees(bob, "#panel[inert]");
  await bob.evaluate(() => (globalThis.down = false));
  await playable(bob);
});

test("a reload keeps the name, the gold and the avatar", async () => {
  await ann.reload();
  await sees(ann, "#gold", /^20 gold/);
  await sees(ann, ".hasty", "Ann");
  await avatar(ann, "Ann").locator(".hearts", { hasText: /^♥♥$/ }).waitFor();
});

test("Escape leaves the chat box, and the other sees the move", async () => {
  const [x] = await spotOf(bob, "Bob");
  await bob.getByLabel("Message").focus();
  await bob.keyboard.press("Escape");
  await bob.keyboard.down("KeyD");
  await reaches(ann, "Bob", x + 1, Infinity);
  await bob.keyboard.up("KeyD");
});

test("on a phone", { skip: context.browser().browserType().name() !== "chromium" }, async () => {
  await Promise.all([ann.close(), bob.close()]);
  const phone = await context
    .browser()
    .newPage({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await phone.goto(`${origin}/?arena=phone`);
  await playable(phone);
  await enter(phone, "Your name", "Cat");
  await sees(phone, "#me", "Cat");
  await avatar(phone, "Cat").waitFor();

  // 17 pixels are one unit.
  const [x] = await spotOf(phone, "Cat");
  await phone.touchscreen.tap(180 + 34, 350);
  await reaches(phone, "Cat", x + 1.9, x + 2.1);
  await screenshot(phone, "phone");

  const touch = await phone.context().newCDPSession(phone);
  const press = (...touchPoints) => touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
  const first = { id: 1, x: 180, y: 350 };
  await press(first);
  await press(first, { id: 2, ...(await centreOf(phone.locator("#Potion-buy"))) });
  await sees(phone, "#Potion-use", "×1");

  for (const [width, height] of [
    [360, 700],
    [700, 360],
  ]) {
    await phone.setViewportSize({ width, height });
    for (const part of await phone.locator("#chat, #shop button, #board, #menu").all()) {
      const box = await part.boundingBox();
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height);
    }
  }
  await screenshot(phone, "landscape");
  await phone.close();
});

test("the playground plays the sample too", async () => {
  await Promise.all(context.pages().map((page) => page.close()));
  const page = await context.newPage();
  await page.goto(`${origin}/playground`);
  await sees(page, "[aria-label='Player 2'] .world", "Avatar");
  await click(page, "Steer");
  await page.getByLabel("From").selectOption("Player 2");
  assert.match(await page.getByLabel("On", { exact: true }).locator(":checked").textContent(), /yours/);
  await click(page, "Say");
  await page.getByLabel("text").fill("Anyone got a key?");
  await click(page, "Send");
  await sees(page, "[aria-label='Player 2'] .traffic", 'Say("Anyone got a key?")');
  await click(page, "Buy");
  await page.getByLabel("item").selectOption("Key");
  await page.getByLabel("count").fill("1");
  await click(page, "Send");
  await sees(page, "[aria-label='Player 1'] .world", 'Items {"Key" => 1}');
  await click(page, "Send");
  await sees(page, "#composer output", "That costs 25 gold, and you have 5.");
  await screenshot(page, "playground");
});
