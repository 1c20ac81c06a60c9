// The lists of live players, areas and entities.
import { element, quiet } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { whole } from "./figures.js";
import { pagedList } from "./paged-list.js";
import { propertyValue } from "./properties.js";
import { accountLink, address, badge, heading, objectLink } from "./widgets.js";
/** @import { NamedValue } from "./properties.js" */
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/**
 * @typedef {object} ObjectRow
 * @property {number} id
 * @property {number} node
 * @property {string} kind
 * @property {string} name
 * @property {{ state: "online" | "away" | "offline", address: string, pingMillis: number, roles: string[] }} connection
 * @property {{ id: number, kind: string, name: string }[]} areas
 * @property {number} members
 * @property {number} entities
 * @property {NamedValue[]} properties
 */

/** @param {ObjectRow} row */
export const areaLinks = ({ areas }) =>
  areas.flatMap(({ id, kind, name }, i) => [i > 0 ? ", " : "", objectLink(id, `${kind} ${name}`)]);

/** @param {ObjectRow} row */
export const linkBadge = ({ connection: { state } }) =>
  badge(state, state === "online" ? "good" : state === "away" ? "waiting" : "");

/**
 * @param {"players" | "entities"} view
 * @param {ObjectRow} area
 */
export const contentsLink = (view, { id, kind, name, members, entities }) =>
  element(
    "a",
    { href: address(view, { area: id, in: `${kind} ${name}` }) },
    whole(view === "players" ? members : entities),
  );

/**
 * @param {Context} context
 * @param {{ family: string, title: string, hint: string }} list
 * @param {Column<ObjectRow>[]} columns
 */
function objectList(context, { family, title, hint }, columns) {
  const { root, params, schema } = context;
  root.append(heading(title, params.has("area") ? `In ${params.get("in")}` : "On all nodes"));
  /** @param {ObjectRow} row */
  const preview = ({ kind, properties }) =>
    properties.map((each) =>
      element("span", { className: "property" }, quiet(`${each.name} `), propertyValue(schema, kind, each)),
    );
  pagedList(context, {
    hint,
    live: true,
    empty: `No ${title.toLowerCase()}.`,
    load: (page) => call("objects", { family, area: params.get("area"), ...page }),
    columns: [...columns, ["Properties", preview, "wide"], ["Node", ({ node }) => String(node), "number"]],
  });
}

/** @param {Context} context */
export const playersView = (context) =>
  objectList(context, { family: "player", title: "Players", hint: "Account, id or a text property" }, [
    ["Account", ({ name }) => accountLink(name), "name"],
    ["Link", linkBadge],
    ["Ping", ({ connection }) => `${connection.pingMillis} ms`, "number"],
    ["Areas", areaLinks, "name"],
  ]);

/** @param {Context} context */
export const areasView = (context) =>
  objectList(context, { family: "area", title: "Areas", hint: "Name, kind or a text property" }, [
    ["Name", ({ id, name }) => objectLink(id, name || '""'), "name"],
    ["Kind", ({ kind }) => badge(kind)],
    ["Players", (area) => contentsLink("players", area), "number"],
    ["Entities", (area) => contentsLink("entities", area), "number"],
  ]);

/** @param {Context} context */
export const entitiesView = (context) =>
  objectList(context, { family: "entity", title: "Entities", hint: "Kind, id, owner or a text property" }, [
    ["Id", ({ id }) => objectLink(id, `#${id}`)],
    ["Kind", ({ kind }) => badge(kind)],
    ["Area", areaLinks, "name"],
    ["Owner", ({ name }) => (name ? accountLink(name) : quiet("–")), "name"],
  ]);
