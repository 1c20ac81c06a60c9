import { element, smallButton } from "../stemcall-ui/dom.js";
import { valueView } from "../stemcall-ui/values.js";
/** @import { ContractJson, Traffic } from "../stemcall-runtime/api.js" */

/** Of each tone, so that a stream of calls doesn't push the refusals out. */
const MAX_ROWS = 150;

/** What one player has sent and received, oldest first. Changes to its world have a list of their own. */
export class TrafficLog {
  #calls = element("ol", { className: "traffic" });
  #changes = element("ol", { className: "traffic" });
  #tabs = new Map([
    [this.#calls, smallButton("Calls", () => this.#show(this.#calls))],
    [this.#changes, smallButton("World changes", () => this.#show(this.#changes))],
  ]);
  node = element("div", { className: "from-the-end" }, this.#calls, this.#changes);
  bar = element(
    "div",
    { className: "traffic-bar" },
    ...this.#tabs.values(),
    smallButton("Clear", () => this.#tabs.forEach((_, list) => list.replaceChildren())),
  );

  constructor() {
    this.#show(this.#calls);
  }

  /** @param {HTMLElement} chosen */
  #show(chosen) {
    this.#tabs.forEach((tab, list) => {
      list.hidden = list !== chosen;
      tab.ariaPressed = String(list === chosen);
    });
  }

  /**
   * @param {Traffic} entry
   * @param {ContractJson} contract
   * @param {string} note about the addressed object, the sender or the receiver
   */
  traffic({ direction, frame, name, bytes, values, error }, contract, note) {
    const label = `${direction === "sent" ? "↑" : "↓"} ${frame}`;
    if (error) return this.add("refused", label, error.message);
    const toServer = frame !== "Relay" && (direction === "sent") !== (frame === "Reply");
    const call = contract.calls.find((each) => each.name === name && (each.target === "Server") === toServer);
    const view = valueView((s) => {
      if (frame === "Reply") return `${name} -> ${values.length > 0 ? s.value(values[0], call?.result) : "void"}`;
      return `${name}(${values.map((value, i) => s.value(value, call?.parameters[i].type)).join(", ")})${note}`;
    }, contract);
    this.add(direction, label, view, `${bytes} B`);
  }

  /**
   * @param {"sent" | "received" | "refused" | "change" | "note"} tone
   * @param {string} label
   * @param {Node | string} text
   */
  add(tone, label, text, size = "") {
    const list = tone === "change" ? this.#changes : this.#calls;
    list.append(
      element(
        "li",
        { className: tone },
        element("time", {}, new Date().toTimeString().slice(0, 8)),
        element("span", { className: "label" }, label),
        element("span", {}, text),
        element("small", {}, size),
      ),
    );
    const alike = list.getElementsByClassName(tone);
    if (alike.length > MAX_ROWS) alike[0].remove();
  }
}
