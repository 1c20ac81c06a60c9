import { Writer } from "../stemcall-runtime/bytes.js";
import { Contract } from "../stemcall-runtime/contract.js";
import { BadValue, Refusal } from "../stemcall-runtime/errors.js";
import { element, quiet, setOptions } from "../stemcall-ui/dom.js";
import { fieldInputs } from "../stemcall-ui/inputs.js";
import { valueView } from "../stemcall-ui/values.js";
import { FormFrame } from "./form-frame.js";
import { recall, remember } from "./remembered.js";
import { spellObject, spellOptions, spellOwner, spellSignature } from "./spelling.js";
/** @import { Audience, CallJson, ContractJson, FieldJson } from "../stemcall-runtime/api.js" */
/** @import { Me } from "../stemcall-runtime/objects.js" */
/** @import { Input } from "../stemcall-ui/inputs.js" */
/** @import { Show } from "./form-frame.js" */
/** @import { PlayerPanel } from "./player-panel.js" */

/** One call: its declaration, and inputs for its arguments or, if the host asks it of clients, for their answer. */
export class CallForm {
  #call;
  #contract;
  #panels;
  /** @type {Input} */
  #inputs;
  #shape;
  #frame = new FormFrame((show) => this.#send(show));
  #sender = element("select");
  #object = element("select");
  #audience = element("select");
  #receiver = element("select");
  #receiverLabel = labelled("Receiver", this.#receiver);
  node = this.#frame.node;

  /**
   * @param {CallJson} call
   * @param {ContractJson} contract
   * @param {PlayerPanel[]} panels the live list of players
   * @param {CallForm} [earlier] the same call's form for the last contract, whose values are kept
   */
  constructor(call, contract, panels, earlier) {
    this.#call = call;
    this.#contract = contract;
    this.#panels = panels;
    const sendable = call.target === "Server" || Boolean(call.relay?.length);
    const fields = sendable ? call.parameters : call.result ? [{ name: "answer", type: call.result }] : [];
    this.#shape = shape(fields, contract);
    this.#inputs =
      earlier && earlier.#shape === this.#shape
        ? earlier.#inputs
        : fieldInputs(fields, contract, earlier && earlier.#draft());
    this.#audience.append(...(call.relay ?? []).map((audience) => new Option(audience)));
    const incoming = call.request
      ? "The host asks this of clients. Every player here answers with this."
      : "The host sends this. It shows in the players' traffic.";
    this.#frame.setHeading(call.name, spellSignature(call), spellOptions(call));
    this.#frame.inputs.append(
      fields.length > 0 ? this.#inputs.node : quiet(sendable ? "No arguments" : "Nothing to fill in"),
    );
    this.#frame.footer.append(...(sendable ? this.#controls() : [quiet(incoming)]));
    this.#keepChoices();
  }

  /** What a player answers when the host makes this request. A bad answer becomes a refusal that names its field. */
  answer() {
    try {
      const { answer } = this.#inputs.read();
      new Contract(this.#contract).calls.get(this.#call.id)?.writeResult(new Writer(), answer, Infinity);
      return answer;
    } catch (error) {
      const where = error instanceof BadValue ? `answer${error.path}: ` : "";
      throw new Refusal(`the playground's form is invalid: ${where}${/** @type {Error} */ (error).message}`);
    }
  }

  /** Brings the choices up to date with the players and what they see. A player who is away stays chosen. */
  refresh() {
    /** @type {[string, string][]} */
    const names = this.#panels.map(({ name }) => [name, name]);
    setOptions(this.#sender, names);
    setOptions(this.#receiver, names);
    const player = this.#panel(this.#sender)?.player;
    const objects = player ? targets(player, this.#call.on) : [];
    setOptions(this.#object, objects.length > 0 ? objects : [["", `no ${this.#call.on} in sight`]]);
    this.#receiverLabel.hidden = this.#audience.value !== "SingleClient";
    this.#frame.button.disabled = !player || (Boolean(this.#call.on) && objects.length === 0);
  }

  #keepChoices() {
    const key = `choices ${this.#call.target} ${this.#call.name}`;
    const selects = [this.#sender, this.#audience, this.#receiver];
    this.refresh();
    recall(key, /** @type {string[]} */ ([])).forEach((value, i) => {
      if ([...selects[i].options].some((option) => option.value === value)) selects[i].value = value;
    });
    this.#frame.footer.onchange = ({ target }) => {
      if (target === this.#sender) this.#object.replaceChildren();
      remember(
        key,
        selects.map(({ value }) => value),
      );
      this.refresh();
    };
  }

  #draft() {
    try {
      return this.#inputs.read();
    } catch {
      return undefined;
    }
  }

  #controls() {
    const controls = [labelled("From", this.#sender)];
    if (this.#call.on) controls.push(labelled("On", this.#object));
    if (this.#audience.length > 0) controls.push(labelled("Audience", this.#audience), this.#receiverLabel);
    return [...controls, this.#frame.button, this.#frame.outcome];
  }

  /** @param {HTMLSelectElement} select */
  #panel(select) {
    return this.#panels.find(({ name }) => name === select.value);
  }

  /** @param {Show} show */
  async #send(show) {
    const call = this.#call;
    const audience = /** @type {Audience | ""} */ (this.#audience.value);
    /** @type {string[]} */
    const receivers = [];
    const started = performance.now();
    const values = Object.values(this.#inputs.read());
    show(
      "quiet",
      call.request
        ? "Waiting"
        : audience
          ? "No player on this page has received it"
          : "Sent. A one-way call has no answer.",
    );
    const result = await this.#panel(this.#sender)?.send(call, values, {
      object: Number(this.#object.value),
      audience,
      receiver: this.#receiverLabel.hidden ? undefined : this.#panel(this.#receiver),
      failed: (why) => show("error", why),
      received(name) {
        receivers.push(name);
        show("", `Received by ${receivers.join(", ")}`);
      },
    });
    const time = quiet(` (${Math.round(performance.now() - started)} ms)`);
    if (call.request)
      show("", call.result ? valueView((s) => s.value(result, call.result), this.#contract) : "Done", time);
  }
}

/**
 * Fields, with every record and enum that they lead to. Inputs of the same shape can be kept as they are.
 * @param {FieldJson[]} fields
 * @param {ContractJson} contract
 */
function shape(fields, { records, enums }) {
  let text = JSON.stringify(fields);
  const rest = new Set([...records, ...enums]);
  for (let size = -1; size !== rest.size;) {
    size = rest.size;
    for (const type of rest) if (text.includes(`"${type.name}"`) && rest.delete(type)) text += JSON.stringify(type);
  }
  return text;
}

/**
 * @param {string} text
 * @param {HTMLSelectElement} select
 */
function labelled(text, select) {
  select.ariaLabel = text;
  return element("label", {}, text, select);
}

/**
 * The objects of a kind that a player sees, with its own first.
 * @param {Me} player
 * @param {string | null | undefined} kind
 * @returns {[id: string, text: string][]}
 */
function targets(player, kind) {
  const { areas, entities } = player.world;
  return [...new Set([...entities.filter(({ owner }) => owner === player), ...entities, ...areas])]
    .filter((object) => object.kind === kind)
    .map((object) => [String(object.id), `${spellObject(object)} ${spellOwner(object, player)}`.trimEnd()]);
}
