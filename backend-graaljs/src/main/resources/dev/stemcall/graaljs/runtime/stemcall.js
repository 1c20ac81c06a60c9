// The module "stemcall".
export { Refusal } from "./errors.js";
export { Host } from "./api.js";
export { namespace } from "./namespace.js";
