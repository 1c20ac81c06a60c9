// The buttons that act on an account. Each change asks first.
import { element } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { button, confirmChange, field, toast } from "./widgets.js";

/** @typedef {(account: string, changed: () => unknown, className?: string) => HTMLElement} Action */

const BAN_MINUTES = { "1 hour": 60, "1 day": 1440, "1 week": 10_080, "30 days": 43_200, "For ever": 0 };

const reasonInput = () => element("input", { required: true, maxLength: 200, autofocus: true });

/** @type {Action} */
export const kickButton = (account, changed) =>
  button("Kick", () => {
    const reason = reasonInput();
    const run = () => call("kick", { account, reason: reason.value }).then(changed);
    confirmChange(
      { title: `Kick ${account}?`, action: "Kick", run },
      field("Reason, which the player is told", reason),
    );
  });

/** @type {Action} */
export const banButton = (account, changed) =>
  button("Ban", () => {
    const reason = reasonInput();
    const length = element(
      "select",
      {},
      ...Object.entries(BAN_MINUTES).map(([text, minutes]) => new Option(text, String(minutes))),
    );
    const run = () => call("ban", { account, reason: reason.value, minutes: Number(length.value) }).then(changed);
    confirmChange(
      { title: `Ban ${account}?`, action: "Ban", danger: true, run },
      field("Reason, which the player is told", reason),
      field("Length", length),
    );
  });

/** @type {Action} */
export function unbanButton(account, changed, className) {
  const run = () => call("unban", { account }).then(changed);
  return button(
    "Unban",
    () => confirmChange({ title: `Unban ${account}?`, action: "Unban", run }, "It can log in again."),
    className,
  );
}

/** @param {string} account */
export const exportButton = (account) =>
  button("Export", async () => {
    try {
      const href = URL.createObjectURL(
        new Blob([(await call("export", { account })).json], { type: "application/json" }),
      );
      element("a", { href, download: `${account.replace(/[^\w-]/g, "_")}.json` }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      toast(/** @type {Error} */ (error).message);
    }
  });

/** @type {Action} */
export function eraseButton(account, changed) {
  function ask() {
    const word = element("input", { required: true, pattern: "erase", autofocus: true });
    const run = () =>
      call("erase", { account })
        .then(changed)
        .then(() => toast("The account has been erased."));
    confirmChange(
      { title: `Erase ${account}?`, action: "Erase", danger: true, run },
      "Its player is kicked, and its saved properties and scores are deleted. This can't be undone. " +
        "Bans, linked identities and what scripts keep in Host.storage stay.",
      field('Type "erase" to go on', word),
    );
  }
  return button("Erase", ask, "danger");
}
