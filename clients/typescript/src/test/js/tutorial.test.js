// The last step of docs/guide/first-game.md, against the host that its earlier steps started.
import { copyFileSync } from "node:fs";
import process from "node:process";
import { test } from "node:test";
import { launch, origin, screenshot } from "./support/browser.js";

const context = await launch();

async function tab(path) {
  const page = await context.newPage();
  await page.goto(origin + path);
  return page;
}

/** Waits until a page shows exactly these dots, each as its colour and place. */
const shows = (page, ...dots) =>
  page.waitForFunction(
    (wanted) =>
      Array.from(document.querySelectorAll("circle"), (dot) =>
        [dot.getAttribute("fill"), Math.round(dot.cx.baseVal.value), Math.round(dot.cy.baseVal.value)].join(" "),
      )
        .sort()
        .join() === wanted,
    dots.join(),
  );

test("two tabs see each other move and leave", async () => {
  const [ann, bob] = [await tab("/"), await tab("/")];
  for (const page of [ann, bob]) await page.locator("circle").nth(1).waitFor();
  await ann.locator("svg").click({ position: { x: 100, y: 150 } });
  await bob.locator("svg").click({ position: { x: 400, y: 250 } });
  await shows(ann, "gold 20 30", "skyblue 80 50");
  await shows(bob, "gold 80 50", "skyblue 20 30");
  await screenshot(ann, "tutorial");

  await bob.close({ runBeforeUnload: true });
  await shows(ann, "gold 20 30");
});

test("the page that init wrote, which the tutorial replaces, shares its count", async () => {
  const original = new URL("../../../../../cli/src/main/resources/dev/stemcall/cli/init/index.html", import.meta.url);
  copyFileSync(original, `${process.env.STEMCALL_SCRIPTS}/public/lobby.html`);
  const [ann, bob] = [await tab("/lobby.html"), await tab("/lobby.html")];
  await ann.getByText("Hello, player").waitFor();
  await ann.getByRole("button").click();
  await bob.getByText("Clicks: 1").waitFor();
});
