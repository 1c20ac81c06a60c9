import { element, quiet } from "../stemcall-ui/dom.js";
import { whole } from "./figures.js";
import { follow } from "./view.js";
import { button, table } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

const TYPING_MS = 200;
const LIVE_MS = 3000;

/**
 * A table that the host searches and pages. The search is kept in the address, so Back returns to it.
 * @template T
 * @param {Context} context
 * @param {object} list
 * @param {string} list.hint what the search looks at
 * @param {string} list.empty
 * @param {boolean} [list.live]
 * @param {Column<T>[]} list.columns
 * @param {(page: { search: string, after: string }) => Promise<{ rows: T[], next: string, total?: number }>} list.load
 * @param {...Node} tools
 */
export function pagedList(context, { hint, empty, live, columns, load }, ...tools) {
  const { root, params } = context;
  /** Where each page up to the present one starts. */
  let starts = [""];
  let next = "";
  let typing = 0;
  const search = element("input", {
    type: "search",
    placeholder: hint,
    ariaLabel: "Search",
    value: params.get("search") ?? "",
  });
  const body = element("div", { className: "scroll" });
  const summary = quiet("");
  const back = button("Previous", () => turnTo(starts.slice(0, -1)), "small");
  const forward = button("Next", () => turnTo([...starts, next]), "small");
  const bar = element("div", { className: "toolbar" }, search, ...tools, summary, back, forward);
  root.append(element("section", { className: "card" }, bar, body));

  /** @param {string[]} pages */
  function turnTo(pages) {
    starts = pages;
    forward.disabled = true;
    back.disabled = pages.length === 1;
    refresh();
  }

  back.disabled = forward.disabled = true;
  search.oninput = () => {
    params.set("search", search.value);
    history.replaceState(null, "", `${location.hash.split("?")[0]}?${params}`);
    clearTimeout(typing);
    typing = window.setTimeout(() => turnTo([""]), TYPING_MS);
  };
  const refresh = follow(context, {
    everyMs: live ? LIVE_MS : undefined,
    expensive: true,
    async load() {
      const page = await load({ search: search.value, after: starts.at(-1) ?? "" });
      return { ...page, number: starts.length, search: search.value };
    },
    draw(page) {
      next = page.next;
      forward.disabled = !next;
      summary.textContent = `${page.total === undefined ? "" : `${whole(page.total)} in all · `}Page ${page.number}`;
      body.replaceChildren(table(columns, page.rows, page.search ? "Nothing matches." : empty));
    },
  });
  return refresh;
}
