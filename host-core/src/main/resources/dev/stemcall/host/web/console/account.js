import { element } from "../stemcall-ui/dom.js";
import { banButton, eraseButton, exportButton, kickButton, unbanButton } from "./account-actions.js";
import { banEnd } from "./accounts.js";
import { call } from "./api.js";
import { whole } from "./figures.js";
import { scoreColumns } from "./leaderboards.js";
import { areaLinks, linkBadge } from "./objects.js";
import { propertiesCard } from "./properties.js";
import { follow } from "./view.js";
import { address, badge, card, facts, heading, notice, table } from "./widgets.js";
/** @import { Ban } from "./accounts.js" */
/** @import { Board } from "./leaderboards.js" */
/** @import { ObjectRow } from "./objects.js" */
/** @import { Context } from "./view.js" */
/** @import { Child, Column } from "./widgets.js" */

/** @typedef {{ board: Board, period: string, score: number, data: unknown }} Score */
/** @typedef {{ account: string, identities: string[], ban: Ban | null, waitingCalls: number, scores: Score[] }} Standing */

/** @type {Column<Score>[]} */
const SCORES = [
  [
    "Leaderboard",
    ({ board }) => element("a", { href: address("leaderboards", board) }, `${board.name} ${board.division}`.trim()),
  ],
  ["Period", ({ period }) => period],
  ...scoreColumns,
];

/**
 * One account, online or not.
 * @param {Context} context
 */
export function accountView(context) {
  const name = context.params.get("account") ?? "";
  const top = heading(name, "Account");
  const body = element("div", { className: "stack" });
  context.root.append(top, body);
  const refresh = follow(context, {
    everyMs: 3000,
    expensive: true,
    load: () => call("account", { account: name }),
    /** @param {{ standing: Standing, player: ObjectRow | null, problem: string }} details */
    draw({ standing, player, problem }) {
      const { account, ban, scores } = standing;
      const present = player !== null && player.connection.state !== "offline";
      const tools = [
        ...(present ? [kickButton(account, refresh)] : []),
        ban ? unbanButton(account, refresh) : banButton(account, refresh),
        exportButton(account),
        eraseButton(account, refresh),
      ];
      top.replaceChildren(
        ...heading(account, account === name ? "Account" : `The account that ${name} is linked to`, ...tools).children,
      );
      /** @param {object} change */
      const save = (change) => call("edit-account", { account, ...change }).finally(refresh);
      // An offline player has only what is saved.
      const saved = (context.schema.kinds.Player ?? [])
        .filter(({ persist }) => persist !== "NONE")
        .map((each) => each.name);
      const properties = player?.properties.filter((each) => present || saved.includes(each.name)) ?? [];
      body.replaceChildren(
        ...(problem ? [notice(`Its properties can't be shown: ${problem}`)] : []),
        card("Details", facts([...connectionFacts(player, problem), ...standingFacts(standing)])),
        ...(player ? [propertiesCard(context.schema, { kind: player.kind, properties }, save)] : []),
        ...(scores.length > 0 ? [card("Scores", table(SCORES, scores, ""))] : []),
      );
    },
  });
}

/**
 * @param {ObjectRow | null} player
 * @param {string} problem
 * @returns {[string, Child | Child[]][]}
 */
function connectionFacts(player, problem) {
  if (!player) return [["Status", badge(problem ? "unknown" : "offline, with no saved properties")]];
  const { state, address, pingMillis, roles } = player.connection;
  if (state === "offline") return [["Status", linkBadge(player)]];
  return [
    ["Status", linkBadge(player)],
    ["Player", `#${player.id} on node ${player.node}`],
    ["Address", address],
    ["Ping", `${pingMillis} ms`],
    ["Roles", roles.join(", ") || "None"],
    ["Areas", player.areas.length > 0 ? areaLinks(player) : "None"],
  ];
}

/** @param {Standing} standing */
function standingFacts({ identities, ban, waitingCalls }) {
  /** @type {[string, Child | Child[]][]} */
  const pairs = [];
  if (ban) pairs.push(["Banned", badge(ban.reason, "bad")], ["Until", banEnd(ban)]);
  if (identities.length > 0) pairs.push(["Linked identities", identities.join(", ")]);
  if (waitingCalls > 0) pairs.push(["Waiting calls", whole(waitingCalls)]);
  return pairs;
}
