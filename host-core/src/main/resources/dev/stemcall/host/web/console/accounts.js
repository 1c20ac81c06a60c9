// The lists of saved accounts and of bans.
import { unbanButton } from "./account-actions.js";
import { call } from "./api.js";
import { moment } from "./figures.js";
import { pagedList } from "./paged-list.js";
import { accountLink, badge, heading } from "./widgets.js";
/** @import { Context } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {{ account: string, reason: string, untilMillis: number }} Ban */

/** @param {Ban} ban */
export const banEnd = ({ untilMillis }) => (untilMillis > 8e15 ? "for ever" : moment(untilMillis));

/** @param {Context} context */
export function accountsView(context) {
  context.root.append(
    heading("Accounts", "Those with saved properties. To find a player by its nickname, search Players."),
  );
  pagedList(context, {
    hint: "The start of an account",
    empty: "No account has been saved.",
    columns: [["Account", accountLink, "wide"]],
    load: (page) => call("accounts", page),
  });
}

/** @param {Context} context */
export function bansView(context) {
  context.root.append(heading("Bans", "Open an account to ban it"));
  /** @type {Column<Ban>[]} */
  const columns = [
    ["Account", ({ account }) => accountLink(account), "name"],
    ["Reason", ({ reason }) => reason, "wide"],
    ["Until", (ban) => (ban.untilMillis > Date.now() ? banEnd(ban) : badge("ended"))],
    ["", ({ account }) => unbanButton(account, () => refresh(), "small")],
  ];
  const refresh = pagedList(context, {
    hint: "The start of an account",
    empty: "Nobody is banned.",
    columns,
    load: (page) => call("bans", page),
  });
}
