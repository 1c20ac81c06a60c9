import { element } from "../stemcall-ui/dom.js";
/** @import { CallJson } from "../stemcall-runtime/api.js" */
/** @import { Route } from "./route-form.js" */

/** @typedef {{ key: string, group: string, name: string, note: string }} Item Its key is the same after a reload. */

const GROUPS = ["To the server", "Between clients", "From the server", "HTTP routes"];

/**
 * @param {CallJson} call
 * @returns {Item}
 */
export const callItem = ({ target, name, relay, on, request }) => ({
  key: `${target} ${name}`,
  group: GROUPS[target === "Server" ? 0 : relay?.length ? 1 : 2],
  name,
  note: [on, request && "request"].filter(Boolean).join(" · "),
});

/**
 * @param {Route} route
 * @returns {Item}
 */
export const routeItem = ({ method, path, name }) => ({
  key: `${method} ${path}`,
  group: GROUPS[3],
  name,
  note: method,
});

/**
 * @param {Item[]} items
 * @param {string} selected a key
 * @param {(key: string) => void} select
 */
export function callList(items, selected, select) {
  if (items.length === 0) return [element("p", { className: "quiet" }, "No calls")];
  /** @param {Item} item */
  const button = ({ key, name, note }) => {
    const properties = { ariaCurrent: String(key === selected), ariaLabel: name, onclick: () => select(key) };
    return element("button", properties, element("code", {}, name), element("small", {}, note));
  };
  return GROUPS.flatMap((title) => {
    const members = items.filter(({ group }) => group === title);
    return members.length > 0 ? [element("h3", {}, title), ...members.map(button)] : [];
  });
}
