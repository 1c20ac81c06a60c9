// What a view is given, and how it keeps itself up to date.
import { element } from "../stemcall-ui/dom.js";
import { notice } from "./widgets.js";
/** @import { TypeJson } from "../stemcall-runtime/api.js" */
/** @import { Types } from "../stemcall-ui/types.js" */

/** @typedef {{ name: string, type: TypeJson, sync: string, persist: string }} Declared */
/**
 * @typedef {object} Schema
 * @property {Types} types
 * @property {Record<string, Declared[]>} kinds
 * @property {{ name: string, operator: string, lowest: boolean, reset: string }[]} leaderboards
 * @property {{ name: string, into: string, minTeams: number, maxTeams: number, teamSize: number, by: string | null }[]} queues
 */
/** @typedef {{ root: HTMLElement, params: URLSearchParams, schema: Schema, signal: AbortSignal }} Context */
/** @typedef {(context: Context) => unknown} View */

/** The pause after a request is at least this many times its length, so that a large world isn't searched all the time. */
const REST_FACTOR = 100;
const MAX_REST_MS = 60_000;

/**
 * Loads data now and, while the page can be seen, again and again. It draws only what has changed.
 * @template T
 * @param {Context} context whose root gets a place for errors
 * @param {{ load(): Promise<T>, draw(data: T): void, everyMs?: number, expensive?: boolean }} source
 * @returns {() => Promise<void>} loads again at once
 */
export function follow({ root, signal }, { load, draw, everyMs, expensive }) {
  const problems = element("div", { className: "notices" });
  root.insertBefore(problems, root.children[1] ?? null);
  let drawn = "";
  let turn = 0;
  let timer = 0;

  async function refresh() {
    const mine = ++turn;
    const started = performance.now();
    clearTimeout(timer);
    try {
      const data = await load();
      if (mine !== turn || signal.aborted) return;
      /** @type {number[]} */
      const silent = Object(data).silent ?? [];
      problems.replaceChildren(...silent.map((node) => notice(`Node ${node} didn't answer, so its share is missing.`)));
      if (drawn !== (drawn = JSON.stringify(data))) draw(data);
    } catch (error) {
      if (mine !== turn) return;
      problems.replaceChildren(notice(/** @type {Error} */ (error).message));
    }
    const rest = expensive ? Math.min(MAX_REST_MS, REST_FACTOR * (performance.now() - started)) : 0;
    if (everyMs) schedule(Math.max(everyMs, rest));
  }

  /** @param {number} ms */
  function schedule(ms) {
    timer = window.setTimeout(() => {
      // Drawing would end a selection.
      if (!signal.aborted) document.hidden || getSelection()?.type === "Range" ? schedule(500) : refresh();
    }, ms);
  }

  refresh();
  return refresh;
}
