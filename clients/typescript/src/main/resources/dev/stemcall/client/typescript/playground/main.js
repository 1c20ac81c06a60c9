import { byId, element } from "../stemcall-ui/dom.js";
import { CallForm } from "./call-form.js";
import { callItem, callList, routeItem } from "./call-list.js";
import { watchHost } from "./host-watch.js";
import { PlayerPanel } from "./player-panel.js";
import { recall, remember } from "./remembered.js";
import { RouteForm } from "./route-form.js";
/** @import { CallJson, ContractJson } from "../stemcall-runtime/api.js" */
/** @import { Item } from "./call-list.js" */
/** @import { Route } from "./route-form.js" */

const HINT = "Declare a call in a script and save it, such as ///@ RemoteRequest Server Add(int32 a, int32 b) -> int32";

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const token = /** @type {HTMLInputElement} */ (byId("token"));

/** @type {PlayerPanel[]} */
const panels = [];
/** @type {Map<string, { form: CallForm, contract: ContractJson }>} Made when first needed. */
const callForms = new Map();
/** @type {Map<string, RouteForm>} */
const routeForms = new Map();
/** @type {Route[]} */
let routes = [];
/** @type {Item[]} */
let items = [];
/** @type {CallForm | RouteForm | undefined} */
let shown;
let selected = recall("selected", "");
let drawDue = false;

const page = {
  /** @type {ContractJson} */
  contract: { version: 0, enums: [], records: [], calls: [], kinds: [], hstrings: [] },
  panels,
  answer: (/** @type {CallJson} */ call) => (call.request ? callForm(call).answer() : undefined),
  changed() {
    if (!drawDue) requestAnimationFrame(draw);
    drawDue = true;
  },
  /** @param {PlayerPanel} panel */
  remove(panel) {
    panels.splice(panels.indexOf(panel), 1);
    panel.leave();
    panel.node.remove();
    rememberPlayers();
  },
};

function draw() {
  drawDue = false;
  for (const panel of panels) panel.draw();
  if (shown instanceof CallForm) shown.refresh();
}

/** @param {CallJson} call */
function callForm(call) {
  const { key } = callItem(call);
  const known = callForms.get(key);
  const form = known?.contract === page.contract ? known.form : new CallForm(call, page.contract, panels, known?.form);
  callForms.set(key, { form, contract: page.contract });
  return form;
}

/** @param {Route} route */
function routeForm(route) {
  const { key } = routeItem(route);
  const form = routeForms.get(key) ?? new RouteForm(route);
  routeForms.set(key, form);
  form.describe(route);
  return form;
}

/** @param {string} key */
function select(key) {
  remember("selected", (selected = key));
  const call = page.contract.calls.find((each) => callItem(each).key === key);
  const route = routes.find((each) => routeItem(each).key === key);
  shown = call ? callForm(call) : route && routeForm(route);
  if (!shown?.node.isConnected)
    byId("composer").replaceChildren(shown?.node ?? element("p", { className: "quiet" }, HINT));
  listCalls();
  draw();
}

function listCalls() {
  const wanted = filter.value.trim().toLowerCase();
  const matching = items.filter(({ name }) => name.toLowerCase().includes(wanted));
  const focused = byId("calls").contains(document.activeElement);
  byId("calls").replaceChildren(...callList(matching, selected, select));
  if (focused) /** @type {HTMLElement | null} */ (document.querySelector("[aria-current=true]"))?.focus();
}

/** @param {{ number: number, token: string }} player */
function addPlayer({ number, token }) {
  const panel = new PlayerPanel(number, token || crypto.randomUUID(), page);
  panels.push(panel);
  byId("players").append(panel.node);
  rememberPlayers();
  panel.connect();
  return panel;
}

function rememberPlayers() {
  remember(
    "players",
    panels.map(({ number, token }) => ({ number, token })),
  );
}

filter.oninput = listCalls;
byId("add-player").onsubmit = (event) => {
  event.preventDefault();
  // A number is never used again, so that no form goes on with another player under the same name.
  const number = recall("added", 2) + 1;
  remember("added", number);
  addPlayer({ number, token: token.value.trim() }).node.scrollIntoView({ block: "nearest" });
  token.value = "";
};

watchHost((contract, liveRoutes) => {
  const first = page.contract.version === 0;
  const changed = contract !== page.contract;
  page.contract = contract;
  routes = liveRoutes;
  for (const panel of panels) {
    if (changed) panel.connect("The contract has changed, so the player logs in again");
    else if (panel.isAway()) panel.connect("The scripts have loaded, so the player tries again");
  }
  if (first)
    recall(
      "players",
      [1, 2].map((number) => ({ number, token: "" })),
    ).forEach(addPlayer);
  items = [...contract.calls.map(callItem), ...routes.map(routeItem)];
  const choice =
    items.find(({ key }) => key === selected) ?? items.find(({ key }) => key.startsWith("Server ")) ?? items[0];
  select(choice?.key ?? "");
});
