// Gives whatwg-url its international domain names from ICU, which GraalJS has anyway.
"use strict";
const java = require("java");

/** @type {(domain: string) => string | null} */
exports.toASCII = (domain) => java.domainToAscii(domain);
