import { element } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { duration, whole } from "./figures.js";
import { follow } from "./view.js";
import { address, heading, nothingDeclared, table } from "./widgets.js";
/** @import { Context, Schema } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {{ name: string, tickets: number, players: number, longestWaitMillis: number }} Waiting */

/** @type {Column<Schema["queues"][number] & Partial<Waiting>>[]} */
const COLUMNS = [
  ["Queue", ({ name }) => name],
  ["Into", ({ into }) => element("a", { href: address("areas", { search: into }) }, into)],
  [
    "Teams",
    ({ minTeams, maxTeams, teamSize }) => `${minTeams}${maxTeams > minTeams ? `–${maxTeams}` : ""} of ${teamSize}`,
  ],
  ["Matched by", ({ by }) => by ?? "–"],
  ["Tickets", ({ tickets = 0 }) => whole(tickets), "number"],
  ["Players", ({ players = 0 }) => whole(players), "number"],
  ["Longest wait", ({ tickets, longestWaitMillis = 0 }) => (tickets ? duration(longestWaitMillis) : "–"), "number"],
];

/** @param {Context} context */
export function queuesView(context) {
  const { root, schema } = context;
  root.append(heading("Queues", "Who is waiting for a match"));
  if (schema.queues.length === 0) return root.append(nothingDeclared("///@ Queue Ranked Into Duel Teams 2 TeamSize 1"));
  const list = root.appendChild(element("section", { className: "card scroll" }));
  follow(context, {
    everyMs: 2000,
    load: () => call("queues"),
    /** @param {{ rows: Waiting[] }} waiting */
    draw({ rows }) {
      const queues = schema.queues.map((queue) => ({ ...queue, ...rows.find(({ name }) => name === queue.name) }));
      list.replaceChildren(table(COLUMNS, queues, ""));
    },
  });
}
