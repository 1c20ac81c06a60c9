import { chip, element } from "../stemcall-ui/dom.js";

/** The layout that calls and routes share: a heading, inputs, controls, and how the latest send went. */
export class FormFrame {
  header = element("header");
  inputs = element("div", { className: "inputs" });
  footer = element("footer");
  button = element("button", { className: "primary" }, "Send");
  outcome = element("output");
  node = element("form", {}, this.header, this.inputs, this.footer);
  #latest = 0;

  /** @param {(show: Show) => Promise<void>} send what it throws is shown too */
  constructor(send) {
    this.node.onsubmit = (event) => {
      event.preventDefault();
      if (!this.button.isConnected) return;
      const turn = ++this.#latest;
      /** @type {Show} */
      const show = (tone, ...content) => {
        if (turn !== this.#latest) return;
        this.outcome.className = tone;
        this.outcome.replaceChildren(...content);
      };
      send(show).catch((error) => show("error", error.message));
    };
  }

  /**
   * @param {string} name
   * @param {string} signature
   * @param {string[]} options
   */
  setHeading(name, signature, options) {
    this.header.replaceChildren(element("h2", {}, element("b", {}, name), signature), ...options.map(chip));
  }
}

/** @typedef {(tone: "" | "quiet" | "error", ...content: (Node | string)[]) => void} Show */
