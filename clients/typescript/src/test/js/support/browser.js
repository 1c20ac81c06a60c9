import assert from "node:assert/strict";
import process from "node:process";
import { after, afterEach } from "node:test";
import { chromium, firefox } from "playwright-core";

export const origin = `http://${process.env.STEMCALL_ADDRESS}`;
const inFirefox = process.env.STEMCALL_BROWSER.includes("firefox");

/**
 * A browser for one file of tests. A test fails if a page logs an error, opens a dialog or asks another host for anything.
 * @param {RegExp} [expected] errors that may be logged
 */
export async function launch(expected) {
  const executablePath = process.env.STEMCALL_BROWSER;
  // This channel drives a stock Firefox.
  const browser = await (inFirefox
    ? firefox.launch({ executablePath, channel: "moz-firefox" })
    : chromium.launch({
        executablePath,
        args: ["--disable-gpu", "--disable-quic"],
      }));
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 } });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "console",
    (message) => message.type() === "error" && !expected?.test(message.text()) && faults.push(message.text()),
  );
  context.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on("request", (request) => request.url().startsWith(origin) || faults.push(`a request to ${request.url()}`));
  afterEach(() => assert.deepEqual(faults.splice(0), []));
  after(() => browser.close());
  return context;
}

/** Saves a picture for the docs, if STEMCALL_SCREENSHOTS names a folder. */
export async function screenshot(page, name) {
  if (process.env.STEMCALL_SCREENSHOTS)
    await page.screenshot({ path: `${process.env.STEMCALL_SCREENSHOTS}/${name}.png` });
}
