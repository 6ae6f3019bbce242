import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build*/"] },
  js.configs.recommended,
  { rules: { "max-len": ["error", 120], eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["web/**"],
    languageOptions: { sourceType: "script", globals: { ...globals.browser, createManxGame: "readonly" } },
  },
  // These are linked into one scope, so tsc checks their names.
  {
    files: ["src/platform/web/**"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
  // Parts of these run in Node.js, and parts in the page that they drive.
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
