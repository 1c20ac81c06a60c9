import { element, quiet } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { moment } from "./figures.js";
import { pagedList } from "./paged-list.js";
import { badge, heading } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @type {Column<Record<"operator" | "address" | "action" | "target" | "detail" | "outcome", string> & { millis: number }>[]} */
const COLUMNS = [
  ["When", ({ millis }) => moment(millis)],
  ["Who", ({ operator, address }) => [operator, " ", quiet(address)]],
  ["Action", ({ action }) => badge(action)],
  ["Target", ({ target }) => target, "name"],
  [
    "Details",
    ({ detail, outcome }) => [
      element("div", { className: "value" }, detail),
      element(
        "div",
        { className: "value error" },
        outcome.startsWith("failed: ") ? outcome.slice("failed: ".length) : "",
      ),
    ],
    "wide",
  ],
  [
    "Outcome",
    ({ outcome }) =>
      outcome === "done" ? badge("done", "good") : outcome ? badge("failed", "bad") : badge("unknown", "waiting"),
  ],
];

/** @param {Context} context */
export function auditView(context) {
  context.root.append(heading("Audit log", "Every change made in a console, the latest first"));
  pagedList(context, {
    hint: "Operator, action, account or detail",
    empty: "Nothing has been changed.",
    columns: COLUMNS,
    load: (page) => call("audit", page),
  });
}
