import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // A page's scripts are joined into one. TypeScript finds the names that none of them declares.
    files: ["src/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local", argsIgnorePattern: "^_" }] },
  },
  {
    // Some of their functions run in the page.
    files: ["tests/**/*.js", "scripts/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
