// Measurements as people read them. Game values are shown exactly, by values.js.
import { element } from "../stemcall-ui/dom.js";

const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {number} number */
export const whole = (number) => WHOLE.format(number);

/** @param {number} number */
export const short = (number) => SHORT.format(Math.round(number * 100) / 100);

/** @param {number} count */
export function bytes(count) {
  const power = Math.min(3, Math.max(0, Math.floor(Math.log10(count || 1) / 3)));
  return `${short(count / 1000 ** power)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {number} ms */
export const duration = (ms) =>
  ms < 1000 ? `${short(ms)} ms` : ms < 120_000 ? `${short(ms / 1000)} s` : `${short(ms / 60_000)} min`;

/** @param {number} millis shown in the operator's time zone */
export function moment(millis) {
  const date = new Date(millis);
  const text = date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" });
  return element("time", { title: Number.isNaN(date.getTime()) ? "" : date.toISOString() }, text);
}
