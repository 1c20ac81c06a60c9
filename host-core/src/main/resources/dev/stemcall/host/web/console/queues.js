import { heading, nothingDeclared } from "./widgets.js";
/** @import { Context } from "./view.js" */

/** @param {Context} context */
export function queuesView(context) {
  context.root.append(heading("Queues", ""), nothingDeclared("///@ Queue Ranked Into Duel Teams 2 TeamSize 1"));
}
