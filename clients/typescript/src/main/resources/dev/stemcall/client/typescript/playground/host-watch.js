import { byId, element, quiet, showStatus } from "../stemcall-ui/dom.js";
/** @import { ContractJson } from "../stemcall-runtime/api.js" */
/** @import { Route } from "./route-form.js" */

const POLL_MS = 500;

/** @typedef {{ where: string, message: string, count?: number, lastMillis?: number }} Problem */
/** @typedef {{ load: string, client: string, routes: Route[], problems: Problem[] }} HostState */

/**
 * Follows the host for as long as the page is open, and shows its errors.
 * @param {(contract: ContractJson, routes: Route[]) => void} loaded runs at first, and after each save or restart
 */
export async function watchHost(loaded) {
  /** @type {ContractJson | undefined} */
  let contract;
  let client = "";
  let load = "";
  let latest = 0;
  let dismissed = 0;
  byId("dismiss").onclick = () => (dismissed = latest);
  for (;;) {
    try {
      /** @type {[HostState, Required<Problem>[]]} */
      const [state, allErrors] = await Promise.all([get("state"), get("errors")]);
      if (state.client !== client) {
        // A browser loads a module once for each address.
        contract = (await import(`/stemcall.js?${state.client}-${Date.now()}`)).contract;
        client = state.client;
      }
      if (contract && state.load !== load) loaded(contract, state.routes);
      load = state.load;
      const errors = allErrors.filter(({ lastMillis }) => lastMillis > dismissed);
      latest = Math.max(latest, ...errors.map(({ lastMillis }) => lastMillis));
      showProblems("problems", state.problems);
      showProblems("errors", errors);
      const fault =
        state.problems.length > 0 ? "Load failed" : errors.length > 0 ? "Scripts are live, with errors" : "";
      showStatus(byId("status"), fault ? "bad" : "good", fault || "Scripts are live");
    } catch {
      showStatus(byId("status"), "bad", "Can't reach the host");
      load = "";
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** @param {string} name */
const get = async (name) => (await fetch(`/playground/${name}.json`, { cache: "no-store" })).json();

/**
 * @param {string} id
 * @param {Problem[]} problems
 */
function showProblems(id, problems) {
  const list = byId(`${id}-list`);
  const lines = problems.map(({ where, message, count = 1 }) =>
    element("li", {}, element("b", { hidden: !where }, where), message, quiet(count > 1 ? `  ${count} times` : "")),
  );
  byId(id).hidden = problems.length === 0;
  // Redrawing would end a selection.
  if (list.textContent !== lines.map((line) => line.textContent).join("")) list.replaceChildren(...lines);
}
