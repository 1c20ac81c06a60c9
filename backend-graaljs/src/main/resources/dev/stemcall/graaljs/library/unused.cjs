// Stands in for the parts of Sucrase that Libraries.java leaves out.
"use strict";
exports.validateOptions = () => {};
