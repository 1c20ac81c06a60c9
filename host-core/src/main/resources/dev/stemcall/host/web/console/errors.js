import { element } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { moment, whole } from "./figures.js";
import { follow } from "./view.js";
import { badge, heading, table } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @type {Column<{ where: string, message: string, stack: string[], count: number, lastMillis: number, current: boolean }>[]} */
const COLUMNS = [
  ["Where", ({ where }) => element("code", { className: "where" }, where)],
  [
    "Error",
    ({ message, stack }) => [
      element("div", { className: "value" }, message),
      element("div", { className: "value quiet" }, stack.map((frame) => `  at ${frame}`).join("\n")),
    ],
    "wide",
  ],
  ["Scripts", ({ current }) => (current ? badge("live", "bad") : badge("earlier"))],
  ["Times", ({ count }) => whole(count), "number"],
  ["Last", ({ lastMillis }) => moment(lastMillis), "number"],
];

/** @param {Context} context */
export function errorsView(context) {
  const list = element("section", { className: "card scroll" });
  context.root.append(heading("Errors", "The latest script errors of all nodes. A repeated error is counted."), list);
  follow(context, {
    everyMs: 2000,
    load: () => call("errors"),
    draw: ({ rows }) => list.replaceChildren(table(COLUMNS, rows, "No script has failed.")),
  });
}
