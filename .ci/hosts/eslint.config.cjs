const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  {
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { curly: "error", eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // A driver is the end of a script, and the line that calls it is added when the solution is built.
  { files: ["**/drivers/**", "**/probes/**"], languageOptions: { sourceType: "script" } },
  { files: ["**/page/**"], languageOptions: { sourceType: "module", globals: globals.browser } },
];
