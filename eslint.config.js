import js from "@eslint/js";
import globals from "globals";

/** What the host gives a server script, beyond the language. */
const scriptGlobals = Object.fromEntries(
  [
    "console",
    "setTimeout",
    "clearTimeout",
    "setInterval",
    "clearInterval",
    "queueMicrotask",
    "structuredClone",
    "TextEncoder",
    "TextDecoder",
    "performance",
    "crypto",
    "CryptoKey",
    "atob",
    "btoa",
    "URL",
    "URLSearchParams",
  ].map((name) => [name, "readonly"]),
);

export default [
  { ignores: ["**/target/", "**/.stemcall/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: scriptGlobals },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      // A handler's parameters are fixed by its declaration, whether it uses them or not.
      "no-unused-vars": ["error", { args: "none", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["**/public/**", "**/playground/**", "**/host/web/**", "clients/typescript/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["clients/typescript/**", "bench/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
