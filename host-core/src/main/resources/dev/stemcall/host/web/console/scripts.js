import { element, quiet, showDialog } from "../stemcall-ui/dom.js";
import { fieldInputs } from "../stemcall-ui/inputs.js";
import { call } from "./api.js";
import { follow } from "./view.js";
import { button, card, confirmChange, heading, table } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {{ name: string, arguments: number, where: string }} Handler */

/** @type {(title: string, text: string) => unknown} */
const showResult = (title, text) => showDialog(title, element("pre", { className: "value" }, text));

/**
 * Admin handlers, and reloading.
 * @param {Context} context
 */
export function scriptsView(context) {
  const list = element("div");
  context.root.append(
    heading("Scripts", "Run an admin handler, or load the scripts again", button("Reload scripts", reload, "primary")),
    card("Admin handlers", list),
  );
  /** @type {Column<Handler>[]} */
  const columns = [
    ["Handler", ({ name }) => element("code", {}, name), "wide"],
    ["Arguments", (handler) => String(handler.arguments), "number"],
    ["Where", ({ where }) => element("code", { className: "quiet" }, where)],
    [
      "",
      (handler) =>
        Object.assign(
          button("Run", () => run(handler), "small"),
          { ariaLabel: `Run ${handler.name}` },
        ),
    ],
  ];
  const refresh = follow(context, {
    load: () => call("handlers"),
    draw: ({ handlers }) => list.replaceChildren(table(columns, handlers, "The scripts have no admin handlers.")),
  });

  /** @param {Handler} handler */
  function run({ name, arguments: length }) {
    const inputs = fieldInputs(
      Array.from({ length }, (_, i) => ({ name: `argument ${i + 1}`, type: "string" })),
      context.schema.types,
    );
    const send = async () =>
      showResult(`${name} answered`, (await call("run", { name, arguments: Object.values(inputs.read()) })).json);
    confirmChange(
      { title: `Run ${name}`, action: "Run", run: send },
      length > 0 ? inputs.node : quiet("It takes no arguments."),
    );
  }

  function reload() {
    async function send() {
      const { changes } = await call("reload").finally(refresh);
      showResult("The scripts have been reloaded", changes.join("\n") || "Nothing has changed for clients.");
    }
    confirmChange(
      { title: "Reload the scripts?", action: "Reload", run: send },
      "This process loads its scripts folder again. Players stay connected. Reload the other processes of a cluster in their own consoles.",
    );
  }
}
