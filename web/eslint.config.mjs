import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["service/*.js"], languageOptions: { globals: { RELEASE: "readonly" } } },
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
];
