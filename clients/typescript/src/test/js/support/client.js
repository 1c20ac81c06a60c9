// The JUnit tests in integration-tests generate the scenario's client, start the hosts, and say where they are.
import { readFileSync } from "node:fs";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

export const generated = (path) => import(pathToFileURL(`${process.env.STEMCALL_CLIENT}/${path}`));

export const vectors = JSON.parse(
  readFileSync(new URL("../../../../../../integration-tests/wire-vectors.json", import.meta.url), "utf8"),
);

/** A JSON file of the scenario that all clients share. */
export const shared = (name) =>
  JSON.parse(readFileSync(new URL(`../../../../../scenario/${name}`, import.meta.url), "utf8"));

/** The name of the scenario's request that echoes a type. */
export const echoOf = (type) =>
  `Echo${type
    .replaceAll("[]", "Array")
    .replaceAll("?", "OrNull")
    .replace(/(^|=>)(\w)/g, (_, arrow, first) => (arrow ? "To" : "") + first.toUpperCase())}`;

export async function until(condition) {
  for (const deadline = Date.now() + 20_000; Date.now() < deadline; await sleep(5)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`It never came true: ${condition}`);
}

/** Handlers or hooks that note each call in `log`, as its name and then its arguments. */
export const recording = (log, ...names) =>
  Object.fromEntries(names.map((name) => [name, (...values) => void log.push([name, ...values])]));
