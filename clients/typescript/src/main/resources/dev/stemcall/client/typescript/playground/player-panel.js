import { connectWith } from "../stemcall-runtime/client.js";
import { element, showStatus, smallButton } from "../stemcall-ui/dom.js";
import { valueView } from "../stemcall-ui/values.js";
import { spellObject } from "./spelling.js";
import { TrafficLog } from "./traffic-log.js";
import { worldTree } from "./world-tree.js";
/** @import { Audience, CallError, CallJson, ContractJson, HooksOf, Traffic } from "../stemcall-runtime/api.js" */
/** @import { Area, Entity, Me, Player } from "../stemcall-runtime/objects.js" */

/**
 * @typedef {object} Page
 * @property {ContractJson} contract
 * @property {PlayerPanel[]} panels
 * @property {(call: CallJson) => unknown} answer
 * @property {() => void} changed a player has come or gone, or sees something new
 * @property {(panel: PlayerPanel) => void} remove
 */

/**
 * @typedef {object} Delivery Where a call goes, and who hears how that went.
 * @property {number} object
 * @property {Audience | ""} audience
 * @property {PlayerPanel} [receiver]
 * @property {(why: string) => void} failed a one-way call was refused, or may be lost
 * @property {(name: string) => void} received a player on this page has got the relay
 */

/** One real client, with what it sees and its traffic. */
export class PlayerPanel {
  /** @type {Me | null} */
  player = null;
  #page;
  #log = new TrafficLog();
  #status = element("span", { className: "status" });
  #world = element("div", { className: "world" });
  /** Counts connections, so that one which was replaced or removed while it arrived leaves again. */
  #turn = 0;
  /** @type {(Delivery & { name: string }) | null} The latest send. */
  #sent = null;
  /** @type {Traffic | null} A relay that has arrived. Only its handler learns the sender. */
  #relayed = null;
  /** @type {CallError | null} */
  #lastFail = null;

  /**
   * @param {number} number
   * @param {string} token
   * @param {Page} page
   */
  constructor(number, token, page) {
    const name = `Player ${number}`;
    this.name = name;
    this.number = number;
    this.token = token;
    this.#page = page;
    const header = element(
      "header",
      {},
      element("h2", {}, name),
      this.#status,
      smallButton("Reconnect", () => this.connect()),
      smallButton("Remove", () => page.remove(this)),
    );
    this.node = element(
      "section",
      { className: "panel card", ariaLabel: name },
      header,
      this.#world,
      this.#log.bar,
      this.#log.node,
    );
  }

  /**
   * Logs in again, with the page's current contract and the same account.
   * @param {string} [why]
   */
  async connect(why) {
    this.leave();
    const turn = this.#turn;
    const { contract } = this.#page;
    const client = Object.fromEntries(
      contract.calls
        .filter((call) => call.target !== "Server")
        .map((call) => [call.name, (/** @type {number} */ sender) => this.#handle(call, sender)]),
    );
    if (why) this.#log.add("note", "Note", why);
    showStatus(this.#status, "waiting", "Connecting");
    try {
      const player = await connectWith(contract, { token: this.token, client, on: this.#hooks(turn) });
      if (turn === this.#turn) this.player = player;
      else player.close();
      this.#page.changed();
    } catch (error) {
      if (turn === this.#turn) this.#closed(/** @type {Error} */ (error).message);
    }
  }

  /** Whether it has been closed, or has lost its link. */
  isAway() {
    return this.#status.dataset.state === "bad" || this.player?.online === false;
  }

  leave() {
    this.#turn++;
    this.#sent = null;
    this.player?.close();
    this.player = null;
    this.#page.changed();
  }

  /**
   * @param {CallJson} call
   * @param {unknown[]} values
   * @param {Delivery} delivery
   */
  async send(call, values, delivery) {
    const { object, audience } = delivery;
    const away = [this, delivery.receiver].find((panel) => panel && !panel.player?.online);
    if (away) throw new Error(`Not sent: ${away.name} is offline`);
    const target = /** @type {Me | Area | Entity} */ (call.on ? this.player?.world.find(object) : this.player);
    const receiver = delivery.receiver?.player?.id;
    this.#sent = call.request ? null : { name: call.name, ...delivery };
    try {
      return await (audience ? target.relay(audience, receiver) : target.ServerCall)[call.name](...values);
    } catch (error) {
      // The host's refusals are in the traffic already.
      if (error !== this.#lastFail) this.#log.add("refused", "Client", /** @type {Error} */ (error).message);
      throw error;
    }
  }

  /**
   * @param {CallJson} call
   * @param {number} senderId of a relay
   */
  #handle(call, senderId) {
    if (this.#relayed) {
      const sender = this.#page.panels.find(({ player }) => player?.id === senderId);
      this.#trace(this.#relayed, ` from ${sender?.name ?? `#${senderId}`}`);
      this.#relayed = null;
      if (sender && sender.#sent?.name === call.name) sender.#sent.received(this.name);
    }
    return this.#page.answer(call);
  }

  /**
   * @param {Traffic} entry
   * @param {string} note
   */
  #trace(entry, note) {
    const target = this.player?.world.find(entry.object);
    this.#log.traffic(entry, this.#page.contract, (target ? ` on ${spellObject(target)}` : "") + note);
  }

  draw() {
    this.#world.replaceChildren(...(this.player ? worldTree(this.player, this.#page.contract) : []));
  }

  /**
   * @param {number} turn
   * @returns {HooksOf<Me, Player, Area, Entity>}
   */
  #hooks(turn) {
    /** @type {(label: string, text: Node | string) => void} */
    const change = (label, text) => {
      this.#log.add("change", label, text);
      this.#page.changed();
    };
    return {
      ready: (me) => {
        if (turn !== this.#turn) return;
        showStatus(this.#status, "good", "Online");
        this.#log.add("note", "Ready", `as ${spellObject(me)}, account ${me.account}`);
        this.#page.changed();
      },
      appear: (object) => change("Appear", spellObject(object)),
      vanish: (object) => change("Vanish", spellObject(object)),
      change: (object, name) => {
        const { contract } = this.#page;
        const properties = contract.kinds.find((kind) => kind.name === object.kind)?.properties;
        const type = properties?.find((property) => property.name === name)?.type;
        const value = object.properties[name];
        change(
          "Change",
          valueView((s) => `${spellObject(object)} ${name} = ${s.value(value, type)}`, contract),
        );
      },
      place: (entity) =>
        change(
          "Place",
          `${spellObject(entity)} in ${entity.area && spellObject(entity.area)}, owner ${entity.ownerId || "none"}`,
        ),
      member: (area, player, present) =>
        change(present ? "Enter" : "Leave", `${spellObject(player)}, ${spellObject(area)}`),
      link: (online) => showStatus(this.#status, online ? "good" : "waiting", online ? "Online" : "Resuming"),
      traffic: (entry) => {
        this.#lastFail = entry.error;
        if (entry.frame !== "Relay") this.#trace(entry, "");
        else if (entry.direction === "received") this.#relayed = entry;
        else this.#trace(entry, ` to ${this.#sent?.receiver?.name ?? this.#sent?.audience}`);
      },
      failed: (error) => error.call === this.#sent?.name && this.#sent.failed(error.message),
      closed: (code, reason) => turn === this.#turn && this.#closed(`${code}: ${reason}`),
    };
  }

  /** @param {string} why */
  #closed(why) {
    this.player = null;
    this.#sent?.failed(`The connection closed, so the call may not have run. ${why}`);
    showStatus(this.#status, "bad", why);
    this.#log.add("refused", "Closed", why);
    this.#page.changed();
  }
}
