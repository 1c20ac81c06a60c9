import { element, showDialog } from "../stemcall-ui/dom.js";
import { Speller, valueView } from "../stemcall-ui/values.js";
import { call, fromJson } from "./api.js";
import { bytes } from "./figures.js";
import { pagedList } from "./paged-list.js";
import { button, heading, toast } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @type {Column<{ key: string, bytes: number, value: unknown }>[]} */
const COLUMNS = [
  ["Key", ({ key }) => element("code", {}, key), "name"],
  [
    "Value",
    ({ key, value }) =>
      value === null ? button("Show all", () => showWhole(key), "small") : valueView((s) => s.value(fromJson(value))),
    "wide",
  ],
  ["Size", (row) => bytes(row.bytes), "number"],
];

/** @param {string} key */
function showWhole(key) {
  call("stored-value", { key }).then(
    ({ value }) =>
      showDialog(key, element("pre", { className: "value" }, new Speller(undefined, true).value(fromJson(value)))),
    (error) => toast(error.message),
  );
}

/** @param {Context} context */
export function storageView(context) {
  context.root.append(heading("Storage", "What scripts keep in Host.storage"));
  pagedList(context, {
    hint: "The start of a key",
    empty: "Nothing is stored.",
    columns: COLUMNS,
    load: (page) => call("storage", page),
  });
}
