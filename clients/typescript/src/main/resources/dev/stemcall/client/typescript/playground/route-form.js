import { element, quiet } from "../stemcall-ui/dom.js";
import { fieldInputs } from "../stemcall-ui/inputs.js";
import { valueView } from "../stemcall-ui/values.js";
import { FormFrame } from "./form-frame.js";
/** @import { Show } from "./form-frame.js" */

/** @typedef {{ method: string, path: string, name: string, maxBytes: number, maxRate: number }} Route */

const TEXTS = { key: "string", value: "string" };

/** One HTTP route, which the page calls as any other program would. */
export class RouteForm {
  #route;
  #inputs;
  #body = element("textarea", { ariaLabel: "body", rows: 3, spellcheck: false });
  #frame = new FormFrame((show) => this.#send(show));
  node = this.#frame.node;

  /** @param {Route} route */
  constructor(route) {
    this.#route = route;
    const parameters = route.path.split("/").filter((segment) => segment.startsWith(":"));
    this.#inputs = fieldInputs(
      [
        ...parameters.map((name) => ({ name, type: "string" })),
        { name: "query", type: TEXTS },
        { name: "headers", type: TEXTS },
      ],
      { enums: [], records: [], hstrings: [] },
    );
    if (route.method !== "GET") this.#inputs.node.append(element("code", {}, "body"), this.#body);
    this.#frame.inputs.append(this.#inputs.node);
    this.#frame.footer.append(this.#frame.button, this.#frame.outcome);
    this.describe(route);
  }

  /** @param {Route} route with the same method and path */
  describe({ name, method, path, maxBytes, maxRate }) {
    this.#frame.setHeading(name, ` ${method} ${path}`, [`MaxBytes ${maxBytes}`, `MaxRate ${maxRate}`]);
  }

  /** @param {Show} show */
  async #send(show) {
    const { method, path } = this.#route;
    const values = this.#inputs.read();
    const url = new URL(
      path.replace(/(?<=\/):[^/]+/g, (name) => encodeURIComponent(values[name] || missing(name))),
      location.origin,
    );
    url.search = new URLSearchParams([...values.query]).toString();
    const body = method === "GET" ? null : this.#body.value;
    const started = performance.now();
    show("quiet", "Waiting");
    const response = await fetch(url, {
      method,
      body,
      headers: [...values.headers],
      cache: "no-store",
      credentials: "omit",
    });
    const text = await response.text();
    show(
      response.ok ? "" : "error",
      `${response.status} `,
      valueView((s) => s.text(text.trimEnd())),
      quiet(` (${Math.round(performance.now() - started)} ms)\n`),
      quiet(Array.from(response.headers, ([name, value]) => `${name}: ${value}`).join("  ·  ")),
    );
  }
}

/**
 * @param {string} name
 * @returns {never}
 */
function missing(name) {
  throw new Error(`${name} can't be empty`);
}
