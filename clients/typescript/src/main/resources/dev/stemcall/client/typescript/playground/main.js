import { CallForm } from "./call-form.js";
import { callList } from "./call-list.js";
import { byId, element } from "./dom.js";
import { watchHost } from "./host-watch.js";
import { PlayerPanel } from "./player-panel.js";
/** @import { CallJson, ContractJson } from "../stemcall-runtime/api.js" */

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const token = /** @type {HTMLInputElement} */ (byId("token"));

/** @type {PlayerPanel[]} */
const panels = [];
/** @type {Map<string, CallForm>} By declaration, so that what was typed outlives a reload that leaves the call alone. */
const forms = new Map();
/** @type {CallJson | undefined} */
let selected;
let added = 0;
let drawDue = false;

const page = {
  /** @type {ContractJson} */
  contract: { version: 2, enums: [], records: [], calls: [], kinds: [], hstrings: [] },
  answer: (/** @type {CallJson} */ call) => (call.request ? formOf(call).answer() : undefined),
  changed() {
    if (!drawDue) requestAnimationFrame(draw);
    drawDue = true;
  },
  /** @param {PlayerPanel} panel */
  remove(panel) {
    panels.splice(panels.indexOf(panel), 1);
    panel.leave();
    panel.node.remove();
  },
};

function draw() {
  drawDue = false;
  for (const panel of panels) panel.draw();
  if (selected) formOf(selected).refresh();
}

/** @param {CallJson} call */
function formOf(call) {
  // An enum's members are no part of a call's id, yet its form lists them.
  const key = JSON.stringify([call, page.contract.enums.map(({ members }) => members.map(({ name }) => name))]);
  const form = forms.get(key) ?? new CallForm(call, page.contract, panels);
  forms.set(key, form);
  return form;
}

/** @param {CallJson | undefined} call */
function select(call) {
  selected = call;
  const hint =
    "Declare a call in a script and save it, such as ///@ RemoteRequest Server Add(int32 a, int32 b) -> int32";
  byId("composer").replaceChildren(call ? formOf(call).node : element("p", { className: "quiet" }, hint));
  listCalls();
  draw();
}

function listCalls() {
  const wanted = filter.value.trim().toLowerCase();
  const calls = page.contract.calls.filter(({ name }) => name.toLowerCase().includes(wanted));
  const focused = byId("calls").contains(document.activeElement);
  byId("calls").replaceChildren(...callList(calls, selected, select));
  if (focused) /** @type {HTMLElement | null} */ (document.querySelector("[aria-current=true]"))?.focus();
}

function addPlayer() {
  const panel = new PlayerPanel(`Player ${++added}`, token.value.trim() || crypto.randomUUID(), page);
  token.value = "";
  panels.push(panel);
  byId("players").append(panel.node);
  panel.connect();
  return panel;
}

filter.oninput = listCalls;
byId("add-player").onsubmit = (event) => {
  event.preventDefault();
  addPlayer().node.scrollIntoView({ block: "nearest" });
};

watchHost({
  contract(contract) {
    page.contract = contract;
    for (const panel of panels) panel.connect("The contract has changed, so the player logs in again");
    while (added < 2) addPlayer();
    const { calls } = contract;
    const same = calls.find(({ name, target }) => name === selected?.name && target === selected.target);
    select(same ?? calls.find(({ target }) => target === "Server") ?? calls[0]);
  },
  back() {
    for (const panel of panels) if (!panel.player?.online) panel.connect("The host is back");
  },
});
