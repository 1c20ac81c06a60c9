import { element } from "../stemcall-ui/dom.js";
import { valueView } from "../stemcall-ui/values.js";
import { call, fromJson } from "./api.js";
import { whole } from "./figures.js";
import { pagedList } from "./paged-list.js";
import { accountLink, address, button, confirmChange, heading, nothingDeclared } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {{ name: string, division: string, period: number }} Board */

/** @type {Column<{ score: number, data: unknown }>[]} */
export const scoreColumns = [
  ["Score", ({ score }) => element("code", {}, String(score)), "number"],
  ["Data", ({ data }) => (data === null ? "" : valueView((s) => s.value(fromJson(data)))), "wide"],
];

/** @param {Context} context */
export async function leaderboardsView(context) {
  const { root, params, schema } = context;
  const declared = schema.leaderboards.find(({ name }) => name === params.get("name")) ?? schema.leaderboards[0];
  if (!declared) return root.append(heading("Leaderboards", ""), nothingDeclared("///@ Leaderboard Wins Sum"));
  const { name, operator, lowest, reset } = declared;
  const rules = [
    `${operator} score`,
    `${lowest ? "lowest" : "highest"} first`,
    reset === "NEVER" ? "never reset" : `reset ${reset}`,
  ];
  root.append(heading("Leaderboards", `${name}: ${rules.join(", ").toLowerCase()}`));
  /** @type {{ periods: [number, string][], period: number, divisions: string[] }} */
  const { periods, period, divisions } = await call("boards", { name, period: params.get("period") });
  const division = params.get("division") ?? divisions[0] ?? "";
  const names = new Map(periods);
  const board = { name, period, division };

  /** @param {string} account */
  function remove(account) {
    const run = () => call("remove-score", { ...board, account }).then(refresh);
    confirmChange(
      { title: `Remove the score of ${account}?`, action: "Remove", danger: true, run },
      "This can't be undone.",
    );
  }

  /** @type {Column<{ rank: number, account: string, score: number, data: unknown }>[]} */
  const columns = [
    ["Rank", ({ rank }) => whole(rank), "number"],
    ["Account", ({ account }) => accountLink(account), "name"],
    ...scoreColumns,
    ["", ({ account }) => button("Remove", () => remove(account), "small")],
  ];
  const refresh = pagedList(
    context,
    {
      hint: "A whole account, to see its place",
      empty: "No scores.",
      live: true,
      columns,
      load: (page) => call("scores", { ...board, ...page }),
    },
    choice(
      "Leaderboard",
      schema.leaderboards.map((each) => each.name),
      name,
      String,
      (other) => ({ name: other }),
    ),
    choice(
      "Period",
      [...names.keys()],
      period,
      (each) => names.get(each) ?? "",
      (other) => ({ name, period: other }),
    ),
    choice(
      "Division",
      [...new Set([...divisions, division])],
      division,
      (text) => text || "No division",
      (other) => ({ ...board, division: other }),
    ),
  );
}

/**
 * @template T
 * @param {string} ariaLabel
 * @param {T[]} options
 * @param {T} chosen
 * @param {(option: T) => string} label
 * @param {(option: T) => Partial<Board>} target
 */
function choice(ariaLabel, options, chosen, label, target) {
  const select = element(
    "select",
    { ariaLabel, hidden: options.length < 2 && !chosen },
    ...options.map((option) => new Option(label(option), "", false, option === chosen)),
  );
  select.onchange = () => (location.hash = address("leaderboards", target(options[select.selectedIndex])));
  return select;
}
