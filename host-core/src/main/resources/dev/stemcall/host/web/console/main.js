import { byId, element, showStatus } from "../stemcall-ui/dom.js";
import { accountView } from "./account.js";
import { accountsView, bansView } from "./accounts.js";
import { call, hasSession, link, logIn, logInWithToken, logOut } from "./api.js";
import { auditView } from "./audit.js";
import { errorsView } from "./errors.js";
import { icon } from "./icons.js";
import { leaderboardsView } from "./leaderboards.js";
import { objectView } from "./object.js";
import { areasView, entitiesView, playersView } from "./objects.js";
import { overviewView } from "./overview.js";
import { queuesView } from "./queues.js";
import { scriptsView } from "./scripts.js";
import { storageView } from "./storage.js";
import { address, notice } from "./widgets.js";
/** @import { View } from "./view.js" */

/** @type {Record<string, Record<string, View>>} By heading, then by title. */
const MENU = {
  Monitor: { Overview: overviewView, Errors: errorsView },
  Live: { Players: playersView, Areas: areasView, Entities: entitiesView, Queues: queuesView },
  Saved: { Accounts: accountsView, Bans: bansView, Leaderboards: leaderboardsView, Storage: storageView },
  Manage: { Scripts: scriptsView, Audit: auditView },
};

/** @type {Map<string, View>} By the name in the address. */
const VIEWS = new Map([
  ...Object.values(MENU).flatMap((group) =>
    Object.entries(group).map(([title, view]) => /** @type {const} */ ([title.toLowerCase(), view])),
  ),
  ["object", objectView],
  ["account", accountView],
]);

const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
let leaving = new AbortController();

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  if (location.hash.startsWith("#login=")) {
    const code = location.hash.slice("#login=".length);
    history.replaceState(null, "", "#overview");
    await logIn(code).catch(showLoginError);
  }
  byId("login").hidden = hasSession();
  byId("console").hidden = !hasSession();
  const root = element("div", { className: "view" });
  byId("view").replaceChildren(root);
  if (!hasSession()) return;
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = VIEWS.has(wanted) ? wanted : "overview";
  for (const item of byId("menu").querySelectorAll("a")) item.ariaCurrent = item.hash === `#${name}` ? "page" : null;
  try {
    const schema = await call("schema");
    byId("logout").title = `Logged in as ${schema.operator}`;
    if (!signal.aborted) await VIEWS.get(name)?.({ root, params: new URLSearchParams(query), schema, signal });
  } catch (error) {
    root.append(notice(/** @type {Error} */ (error).message));
  }
}

/** @param {Error} error */
function showLoginError(error) {
  byId("login-error").textContent = error.message;
}

byId("menu").append(
  ...Object.entries(MENU).flatMap(([heading, group]) => [
    element("h3", {}, heading),
    ...Object.keys(group).map((title) => element("a", { href: `#${title.toLowerCase()}` }, icon(title), title)),
  ]),
);
byId("login").onsubmit = (event) => {
  event.preventDefault();
  byId("login-error").textContent = "";
  logInWithToken(input("login-token").value.trim(), input("login-name").value.trim()).then(show, showLoginError);
  input("login-token").value = "";
};
byId("find").onsubmit = (event) => {
  event.preventDefault();
  location.hash = address("account", { account: input("find-account").value });
  input("find-account").value = "";
};
byId("logout").onclick = () => logOut().catch(showLoginError);
link.addEventListener("loggedout", () => {
  document.querySelector("dialog")?.close();
  show();
});
link.addEventListener("online", () => showStatus(byId("status"), "good", "Connected"));
link.addEventListener("offline", () => showStatus(byId("status"), "bad", "No host"));
addEventListener("hashchange", show);
show();
