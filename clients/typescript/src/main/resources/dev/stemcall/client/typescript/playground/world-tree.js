import { element, quiet } from "../stemcall-ui/dom.js";
import { Speller, valueView } from "../stemcall-ui/values.js";
import { spellOwner } from "./spelling.js";
/** @import { ContractJson } from "../stemcall-runtime/api.js" */
/** @import { Area, Entity, Me, Player } from "../stemcall-runtime/objects.js" */

const MAX_SHOWN = 200;

/**
 * What a player sees: itself, then each of its areas with the other players and the entities there.
 * @param {Me} me
 * @param {ContractJson} contract
 */
export function worldTree(me, contract) {
  /**
   * Another owner's `Sync Owner` properties are left out: their zeros would pass for real values.
   * @param {Player | Area | Entity} object
   * @param {string} note
   */
  function line(object, note) {
    const owned = object === me || ("ownerId" in object && object.ownerId === me.id);
    const declared = contract.kinds.find(({ name }) => name === object.kind)?.properties ?? [];
    const properties = declared
      .filter(({ name, sync }) => name in object.properties && (owned || sync === "Viewers"))
      .map(({ name, type }) => {
        const view = valueView((s) => s.value(object.properties[name], type), contract);
        return element("span", { className: "property" }, quiet(`${name} `), view);
      });
    return [
      element("b", { className: object.family }, object.kind),
      quiet(` #${object.id} ${note}`.trimEnd()),
      ...properties,
    ];
  }

  /** @param {Area} area */
  function branch(area) {
    const players = area.players.filter((player) => player !== me);
    const { entities } = area;
    const lines = [
      ...players.slice(0, MAX_SHOWN).map((player) => line(player, "")),
      ...entities.slice(0, MAX_SHOWN).map((entity) => line(entity, spellOwner(entity, me))),
    ];
    const more = players.length + entities.length - lines.length;
    if (more > 0) lines.push([quiet(`and ${more} more`)]);
    const list = element("ul", {}, ...lines.map((parts) => element("li", {}, ...parts)));
    return element("div", {}, ...line(area, new Speller().value(area.name)), list);
  }

  const self = element("div", { title: `Account ${me.account}` }, ...line(me, ["you", ...me.roles].join(" · ")));
  const { areas } = me.world;
  return [self, ...(areas.length > 0 ? areas.map(branch) : [quiet("In no area")])];
}
