import { chip, element, quiet } from "../stemcall-ui/dom.js";
import { fieldInputs } from "../stemcall-ui/inputs.js";
import { spellType } from "../stemcall-ui/types.js";
import { valueView } from "../stemcall-ui/values.js";
import { fromJson, toJson } from "./api.js";
import { button, card, confirmChange, table, toast } from "./widgets.js";
/** @import { Declared, Schema } from "./view.js" */
/** @import { Column } from "./widgets.js" */

/** @typedef {{ name: string, value: unknown, checksum: number }} NamedValue */
/** @typedef {(change: { property: string, value: unknown, seen: number }) => Promise<unknown>} Save */

/** @type {Record<string, string>} */
const OPTIONS = { OWNER: "Sync Owner", VIEWERS: "Sync Viewers", STRICT: "Persist", LAZY: "Persist Lazy" };

/** @type {(schema: Schema, kind: string, name: string) => Declared | undefined} */
const declared = (schema, kind, name) => schema.kinds[kind]?.find((each) => each.name === name);

/**
 * @param {Schema} schema
 * @param {string} kind
 * @param {NamedValue} property
 */
export const propertyValue = (schema, kind, { name, value }) =>
  valueView((s) => s.value(fromJson(value), declared(schema, kind, name)?.type), schema.types);

/**
 * An object's properties, each with a button that edits it.
 * @param {Schema} schema
 * @param {{ kind: string, properties: NamedValue[] }} object
 * @param {Save} save
 */
export function propertiesCard(schema, { kind, properties }, save) {
  const rows = properties.map((property) => ({ property, tag: declared(schema, kind, property.name) }));
  /** @type {Column<(typeof rows)[number]>[]} */
  const columns = [
    ["Name", ({ property }) => element("code", {}, property.name)],
    ["Type", ({ tag }) => element("code", { className: "quiet" }, tag ? spellType(tag.type) : "")],
    [
      "Value",
      ({ property }) => (property.checksum ? propertyValue(schema, kind, property) : quiet("Too large to show")),
      "wide",
    ],
    ["Options", ({ tag }) => (tag ? [tag.sync, tag.persist].flatMap((name) => OPTIONS[name] ?? []).map(chip) : "")],
    [
      "",
      ({ property, tag }) => {
        if (!tag || !property.checksum) return "";
        return Object.assign(
          button("Edit", () => edit(schema, tag, property, save), "small"),
          { ariaLabel: `Edit ${tag.name}` },
        );
      },
    ],
  ];
  return card("Properties", element("div", { className: "scroll" }, table(columns, rows, "None.")));
}

/**
 * @param {Schema} schema
 * @param {Declared} tag
 * @param {NamedValue} property
 * @param {Save} save
 */
function edit(schema, { name, type }, { value, checksum }, save) {
  const inputs = fieldInputs([{ name, type }], schema.types, { [name]: fromJson(value) });
  const overwrite = element("input", { type: "checkbox" });
  async function run() {
    await save({ property: name, value: toJson(inputs.read()[name]), seen: overwrite.checked ? 0 : checksum });
    toast(`${name} has been changed.`);
  }
  confirmChange(
    { title: `Edit ${name}`, action: "Save", run },
    element("div", { className: "inputs" }, inputs.node),
    element("label", { className: "check" }, overwrite, "Overwrite it even if the game has changed it meanwhile"),
  );
}
