import { element } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { bytes, duration, short, whole } from "./figures.js";
import { plotCard } from "./plot.js";
import { costliest, timeline } from "./rates.js";
import { follow } from "./view.js";
import { card, heading, notice, table } from "./widgets.js";
/** @import { Cost, Sample } from "./rates.js" */
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {"players" | "areas" | "entities" | "queuedCalls" | "waitingHandlers" | "errors"} Count */
/** @typedef {Record<Count | "node", number> & { samples: Sample[], handlers: Cost[], properties: Cost[] }} NodeReport */

const COSTS_SHOWN = 8;

/** @type {[title: string, count: Count, view?: string][]} */
const COUNTS = [
  ["Players", "players", "#players"],
  ["Areas", "areas", "#areas"],
  ["Entities", "entities", "#entities"],
  ["Queued calls", "queuedCalls"],
  ["Awaiting handlers", "waitingHandlers"],
  ["Script errors", "errors", "#errors"],
];

/** @type {[title: string, lines: string[], format: (value: number) => string, data: (line: ReturnType<typeof timeline>) => (number | null)[][]][]} */
const PLOTS = [
  ["Players", [""], (count) => (Number.isInteger(count) ? whole(count) : ""), (line) => [line.level("players")]],
  ["Calls a second", [""], short, (line) => [line.rate("calls")]],
  ["Bytes a second", ["out", "in"], bytes, (line) => [line.rate("bytesOut"), line.rate("bytesIn")]],
  ["Handler time a second", [""], duration, (line) => [line.rate("scriptMillis")]],
  ["Commits a second", [""], short, (line) => [line.rate("commits")]],
  ["Time for one commit", [""], duration, (line) => [millisEach(line.rate("commitMicros"), line.rate("commits"))]],
];

/** @type {(micros: (number | null)[], counts: (number | null)[]) => (number | null)[]} */
const millisEach = (micros, counts) => counts.map((count, i) => count && (micros[i] ?? 0) / count / 1000);

/** @param {Context} context */
export function overviewView(context) {
  const problems = element("div", { className: "notices" });
  const tiles = element("div", { className: "tiles" });
  const plots = PLOTS.map(([title, lines, format]) => plotCard(title, lines, format, context.signal));
  const tables = element("div", { className: "halves" });
  const subtitle = element("span");
  context.root.append(
    heading("Overview", subtitle),
    problems,
    tiles,
    element("div", { className: "plots" }, ...plots.map(({ node }) => node)),
    tables,
  );
  follow(context, {
    everyMs: 2000,
    load: () => call("overview"),
    /** @param {{ nodes: NodeReport[], problems: string[] }} overview */
    draw({ nodes, problems: lines }) {
      subtitle.textContent = `${nodes.length} ${nodes.length === 1 ? "node" : "nodes"}, live`;
      problems.replaceChildren(...lines.map(notice));
      tiles.replaceChildren(
        ...COUNTS.map(([title, name, href]) =>
          tile(
            title,
            nodes.reduce((sum, node) => sum + node[name], 0),
            href,
          ),
        ),
      );
      const line = timeline(nodes.map(({ samples }) => samples));
      PLOTS.forEach(([, , , data], i) => plots[i].plot.setData([line.seconds, ...data(line)]));
      /** @type {Column<NodeReport>[]} */
      const counts = COUNTS.map(([title, name]) => [title, (node) => whole(node[name]), "number"]);
      tables.replaceChildren(
        costCard(
          "Costliest handlers",
          ["Calls/s", "Time/s"],
          duration,
          nodes.flatMap(({ handlers }) => handlers),
        ),
        costCard(
          "Costliest properties",
          ["Changes/s", "Bytes/s"],
          bytes,
          nodes.flatMap(({ properties }) => properties),
        ),
        card("Nodes", table([["Node", ({ node }) => String(node)], ...counts], nodes, "No node has answered.")),
      );
    },
  });
}

/**
 * @param {string} title
 * @param {number} count
 * @param {string} [href]
 */
function tile(title, count, href) {
  const content = [
    element("h3", {}, title),
    element("b", { className: href === "#errors" && count > 0 ? "error" : "" }, whole(count)),
  ];
  return href
    ? element("a", { className: "card", href }, ...content)
    : element("div", { className: "card" }, ...content);
}

/**
 * @param {string} title
 * @param {[count: string, amount: string]} titles
 * @param {(amount: number) => string} format
 * @param {Cost[]} costs
 */
function costCard(title, titles, format, costs) {
  const rows = costliest(costs).slice(0, COSTS_SHOWN);
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    ["Name", ({ name }) => element("code", {}, name)],
    ["", ({ amountRate }) => element("progress", { max: rows[0].amountRate || 1, value: amountRate })],
    [titles[0], ({ countRate }) => (countRate > 0 ? short(countRate) : "–"), "number"],
    [titles[1], ({ amountRate }) => format(amountRate), "number"],
    ["Total", ({ amount }) => format(amount), "number"],
  ];
  return card(title, table(columns, rows, "Nothing yet."));
}
