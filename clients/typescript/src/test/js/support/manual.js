import { readFileSync } from "node:fs";

const manual = (page) => readFileSync(new URL(`../../../../../../docs/reference/${page}`, import.meta.url), "utf8");

/** The manual's examples in one language. */
export const examples = (language, page = "clients/typescript.md") =>
  Array.from(manual(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), (match) => match[1]);
