import { element } from "../stemcall-ui/dom.js";
import { call } from "./api.js";
import { areaLinks, contentsLink } from "./objects.js";
import { propertiesCard } from "./properties.js";
import { follow } from "./view.js";
import { accountLink, card, facts, heading, notice } from "./widgets.js";
/** @import { ObjectRow } from "./objects.js" */
/** @import { Context } from "./view.js" */

/**
 * One area or entity.
 * @param {Context} context
 */
export function objectView(context) {
  const id = context.params.get("id");
  const title = element("span");
  const body = element("div", { className: "stack" });
  context.root.append(heading(title, `#${id}`), body);
  const refresh = follow(context, {
    everyMs: 2000,
    expensive: true,
    load: () => call("object", { id }),
    /** @param {{ rows: ObjectRow[] }} page */
    draw({ rows: [row] }) {
      if (!row) return body.replaceChildren(notice("No node has this object. It may have been closed or destroyed."));
      const isEntity = row.areas.length > 0;
      title.textContent = isEntity ? row.kind : `${row.kind} ${row.name}`;
      const details = isEntity
        ? facts([
            ["Area", areaLinks(row)],
            ["Owner", row.name ? accountLink(row.name) : "None"],
            ["Node", String(row.node)],
          ])
        : facts([
            ["Players", contentsLink("players", row)],
            ["Entities", contentsLink("entities", row)],
            ["Node", String(row.node)],
          ]);
      body.replaceChildren(
        card("Details", details),
        propertiesCard(context.schema, row, (change) => call("edit-object", { id, ...change }).finally(refresh)),
      );
    },
  });
}
