// The playground of `stemcall dev`, on a copy of the scenario's scripts.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { writeFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { launch, origin, screenshot } from "./support/browser.js";

const page = await (await launch()).newPage();
await page.goto(`${origin}/playground`);

const panel = (number) => page.getByRole("region", { name: `Player ${number}` });
const traffic = (number, text) => panel(number).locator(".traffic li", { hasText: text }).first().waitFor();
const showChanges = (number) => panel(number).getByRole("button", { name: "World changes" }).click();
const online = (number) => panel(number).getByText("Online", { exact: true }).waitFor();
const world = (number, text) => panel(number).locator(".world", { hasText: text }).waitFor();
const outcome = (text) => page.locator("#composer output", { hasText: text }).waitFor();
const control = (label) => page.getByLabel(label, { exact: true });
const open = (name) => page.locator("#calls").getByRole("button", { name, exact: true }).click();

async function send(name, fields = {}, choices = {}) {
  if (name) await open(name);
  for (const [label, value] of Object.entries(fields)) await control(label).fill(value);
  for (const [label, value] of Object.entries(choices)) await control(label).selectOption(value);
  await page.getByRole("button", { name: "Send", exact: true }).click();
}

const save = (tags, sections) =>
  writeFileSync(
    `${process.env.STEMCALL_SCRIPTS}/Fresh.js`,
    `import { namespace } from "stemcall"; export default namespace("Fresh", {
${sections} });
${tags.map((tag) => `///@ ${tag}`).join("\n")}`,
  );

test("a request is answered, in the form and in the traffic", async () => {
  await send("Add", { a: "2", b: "3" }, { From: "Player 1" });
  await outcome(/^5 \(/);
  await traffic(1, "Add(2, 3)");
  await traffic(1, "Add -> 5");
  await send("NextSigned", { n: "342161316540874753" });
  await outcome("342161316540874754");
});

test("numbers and spaces are exact", async () => {
  for (const [call, name, typed, shown] of [
    ["EchoFloat64", "value", "1234567.125", "1234567.125 ("],
    ["EchoFloat32", "value", "1234567.5", "1234567.5 ("],
    ["NextSigned", "n", "0x7000000000000001", "8070450532247928834 ("],
    ["NextSigned", "n", "+9007199254740993", "9007199254740994 ("],
    ["NextSigned", "n", "9007199254740995.0", "9007199254740996 ("],
    ["NextSigned", "n", "4503599627370496.5", "argument n: expected"],
  ]) {
    await send(call, { [name]: typed });
    await outcome(shown);
  }
  await send("EchoString", { value: "a   b" });
  await outcome('"a');
  assert.match(await page.locator("#composer output").innerText(), /^"a {3}b"/);
});

test("a long answer can be seen whole", async () => {
  await send("EchoString", { value: `${"x".repeat(400)} end` });
  await page.locator("#composer").getByRole("button", { name: "Show all" }).click();
  assert.equal(await page.locator("dialog pre").textContent(), `"${"x".repeat(400)} end"`);
  await page.keyboard.press("Escape");
});

test("limits show, and so do refusals with their reasons", async () => {
  await send("Limited", { text: "x".repeat(40) });
  assert.deepEqual(await page.locator(".chip").allTextContents(), ["MaxBytes 32", "MaxCollectionSize 2"]);
  await outcome("over MaxBytes 32");
  await send("Add", { a: "two" });
  await outcome("argument a: expected an integer");
  await send("Refuse", { reason: "no gold" });
  await traffic(1, "Refuse: Refused: no gold");
  await send("Guarded");
  await outcome("Forbidden");
});

test("forms build nested values", async () => {
  await open("EchoFactionToItemArray");
  await control("Add to value").click();
  await control("Add to value value").click();
  await control("value value element.inner is null").uncheck();
  await send(
    "",
    { "value value element.name": "bag", "value value element.inner.name": "coin" },
    { "value key": "Blue" },
  );
  await outcome('{"Blue" => [{name: "bag", tags: [], inner: {name: "coin", tags: [], inner: null}}]}');
  await screenshot(page, "playground-form");
  await send("EchoUint8Array", { value: "00ff 10" });
  await outcome("<00 ff 10>");
  await send("EchoAny", { value: '{"a": [1]}' });
  await outcome("{a: [1]}");
});

test("the host's request gets the answer from its form", async () => {
  await open("Twice");
  await control("answer").fill("77");
  await send("AskMe");
  await outcome("answered 77");
  await open("Twice");
  await control("answer").fill("1.5");
  await send("AskMe");
  await traffic(1, "answer: expected an integer");
});

test("players see each other's areas, entities and properties, and text stays text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  await send("Enter", { room: "hall", nick: markup }, { From: "Player 1" });
  await send("Enter", { nick: "Bob" }, { From: "Player 2" });
  await world(2, markup);
  await send("Spawn", { "position.x": "1.1" }, { From: "Player 2" });
  await world(1, "Position {x: 1.1, y: 0, z: 0}");
  await world(2, "Combination 1234");
  assert.doesNotMatch(await panel(1).locator(".world").textContent(), /Combination/);
  await send("Smash", {}, { From: "Player 1" });
  await outcome("Forbidden");
  await send("Say", { text: markup }, { From: "Player 1", Audience: "SingleClient", Receiver: "Player 2" });
  await traffic(1, `Say("${markup}") to Player 2`);
  await traffic(2, `Say("${markup}") from Player 1`);
  await outcome("Received by Player 2");
  assert.equal(await page.locator("img").count(), 0);
});

test("a load error shows as it is saved, and a save keeps the form and its players", async () => {
  const greet = "server: { Greet: (player, name) => `Hello, ${name}` }";
  save(["RemoteRequest Server Greet(strnig name) -> string"], greet);
  await page.getByRole("alert").getByText("Fresh.js:3").first().waitFor();
  await screenshot(page, "playground-problem");
  await send("Say", { text: "kept" }, { From: "Player 2", Receiver: "Player 2" });
  save(["RemoteRequest Server Greet(string name) -> string", "Enum Unrelated(One = 1)"], greet);
  await traffic(2, "The contract has changed");
  await Promise.all([online(1), online(2)]);
  const values = () => Promise.all(["text", "From", "Receiver"].map((label) => control(label).inputValue()));
  assert.deepEqual(await values(), ["kept", "Player 2", "Player 2"]);
  await send("Greet", { name: "Ann" });
  await outcome("Hello, Ann");
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a reload of the page keeps the accounts and the choices", async () => {
  const account = () => panel(2).locator(".world [title]").getAttribute("title");
  const before = await account();
  await open("Say");
  await page.reload();
  assert.equal(await account(), before);
  assert.equal(await control("From").inputValue(), "Player 2");
});

const TAGS = ["Http POST /greet/:name Hook", "RemoteCall Client Hush() Relay OtherClients"];
const SECTIONS = `relay: { Hush: (player) => false }, client: { Hush(sender) {} },
  http: { Hook: (request) => ({ status: 201, body: [request.params.name, request.query.q, request.text()] }) }`;

test("errors of hooks show, and the players return once they are fixed", async () => {
  const fail = `{ throw new Error("${"a long reason ".repeat(20)}"); }`;
  save(TAGS, `on: { start() ${fail},\nconnect() ${fail} }, ${SECTIONS}`);
  const errors = page.getByRole("region", { name: "Script errors" });
  await errors.locator("li", { hasText: /Fresh.js:2.*start/ }).waitFor();
  await errors.locator("li", { hasText: /Fresh.js:3.*connect/ }).waitFor();
  await page.getByRole("button", { name: "Add player" }).click();
  await traffic(3, "Closed");
  await screenshot(page, "playground-errors");
  const { x, width } = await panel(3).getByRole("button", { name: "Remove" }).boundingBox();
  assert.ok(x + width < 1280 && (await panel(1).boundingBox()).x > 240, "three panels fit");
  save(TAGS, SECTIONS);
  await Promise.all([online(1), online(2), online(3), errors.waitFor({ state: "hidden" })]);
});

test("a call that is dropped is not shown as sent", async () => {
  await send("Hush");
  await outcome(/Hush: Refused.*guard/);
  await send("KickMe", {}, { From: "Player 3" });
  await outcome("The connection closed");
  await send("Say", {}, { From: "Player 1", Receiver: "Player 3" });
  await outcome("Not sent: Player 3 is offline");
  await panel(3).getByRole("button", { name: "Remove" }).click();
});

test("a player with a JWT has its account and its roles", async () => {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const body = `${encode({ alg: "HS256" })}.${encode({ sub: "ann", roles: ["keeper"], exp: Math.floor(Date.now() / 1000) + 3600 })}`;
  await control("Token").fill(
    `${body}.${createHmac("sha256", process.env.STEMCALL_JWT_SECRET).update(body).digest("base64url")}`,
  );
  await page.getByRole("button", { name: "Add player" }).click();
  await Promise.all([traffic(4, "account ann"), world(4, "you · keeper")]);
  await send("Guarded", {}, { From: "Player 4" });
  await send("Add", {}, { From: "Player 4" });
  await traffic(4, "Add -> 0");
  assert.equal(await panel(4).locator(".refused").count(), 0);
});

test("an HTTP route can be called", async () => {
  await open("Hook");
  await control("Add to query").click();
  await send("", { ":name": "a/b c", "query key": "q", "query value": "1&2", body: "text" });
  await outcome('201 ["a/b c","1&2","text"]');
  await screenshot(page, "playground-route");
});

test("a removed player leaves", async () => {
  await send("Enter", { room: "hall", nick: "Ann" }, { From: "Player 1" });
  await send("Enter", {}, { From: "Player 2" });
  await world(1, /hall.*Player/s);
  await panel(2).getByRole("button", { name: "Remove" }).click();
  await showChanges(1);
  await traffic(1, "Vanish");
  assert.equal(await page.locator(".panel").count(), 2);
});
