import { byId, element, quiet, showDialog } from "../stemcall-ui/dom.js";

/** @typedef {Node | string} Child */
/**
 * @template T
 * @typedef {[title: string, cell: (row: T) => Child | Child[], className?: string]} Column
 */

const TOAST_MS = 4000;
let toastTimer = 0;

/**
 * @param {string} view
 * @param {Record<string, string | number>} params
 */
export const address = (view, params) =>
  `#${view}?${new URLSearchParams(Object.entries(params).map(([name, value]) => [name, String(value)]))}`;

/** @param {string} account */
export const accountLink = (account) => element("a", { href: address("account", { account }) }, account);

/**
 * @param {number} id
 * @param {string} text
 */
export const objectLink = (id, text) => element("a", { href: address("object", { id }) }, text);

/** @param {string} text */
export const notice = (text) => element("p", { className: "notice", role: "alert" }, text);

/**
 * @param {string} text
 * @param {"" | "good" | "waiting" | "bad"} [tone]
 */
export const badge = (text, tone = "") => element("span", { className: `badge ${tone}` }, text);

/**
 * @param {Child} title
 * @param {Child} subtitle
 * @param {...Node} tools
 */
export const heading = (title, subtitle, ...tools) =>
  element(
    "header",
    {},
    element("div", {}, element("h2", {}, title), element("p", { className: "quiet" }, subtitle)),
    ...tools,
  );

/**
 * @param {string} title
 * @param {...Child} content
 */
export const card = (title, ...content) =>
  element("section", { className: "card", ariaLabel: title }, element("h3", {}, title), ...content);

/**
 * @param {string} text
 * @param {() => unknown} onclick
 */
export const button = (text, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, text);

/** @param {[name: string, value: Child | Child[]][]} pairs */
export const facts = (pairs) =>
  element(
    "dl",
    {},
    ...pairs.map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, ...[value].flat()))),
  );

/**
 * @template T
 * @param {Column<T>[]} columns
 * @param {T[]} rows
 * @param {string} empty
 */
export function table(columns, rows, empty) {
  if (rows.length === 0) return element("p", { className: "empty" }, quiet(empty));
  const titles = columns.map(([title, , className = ""]) => element("th", { className }, title));
  const line = (/** @type {T} */ row) =>
    element(
      "tr",
      {},
      ...columns.map(([, cell, className = ""]) => element("td", { className }, ...[cell(row)].flat())),
    );
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...titles)),
    element("tbody", {}, ...rows.map(line)),
  );
}

/** @param {string} text */
export function toast(text) {
  Object.assign(byId("toast"), { textContent: text, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => (byId("toast").hidden = true), TOAST_MS);
}

/**
 * Asks before a change. The dialog stays open, with the reason, if the change fails.
 * @param {{ title: string, action: string, danger?: boolean, run(): Promise<unknown> }} change
 * @param {...Child} content
 */
export function confirmChange({ title, action, danger, run }, ...content) {
  const problem = element("output", { className: "error value" });
  const form = element("form", { id: "change", className: "change" }, ...content, problem);
  const submit = element("button", { className: danger ? "primary danger" : "primary" }, action);
  submit.setAttribute("form", form.id);
  const dialog = showDialog(title, form, submit);
  form.onsubmit = async (event) => {
    event.preventDefault();
    submit.disabled = true;
    problem.textContent = "";
    try {
      await run();
      dialog.close();
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
      submit.disabled = false;
    }
  };
}

/**
 * @param {string} text
 * @param {HTMLElement} control
 */
export function field(text, control) {
  control.ariaLabel = text;
  return element("label", {}, text, control);
}

/** @param {string} tag an example */
export const nothingDeclared = (tag) =>
  element(
    "p",
    { className: "card empty" },
    quiet("The scripts declare none. A tag such as this would: "),
    element("code", {}, tag),
  );
