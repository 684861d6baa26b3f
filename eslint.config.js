import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node, headroom: "readonly" } },
    // Playwright reads a fixture's needs from its first parameter, even when there are none.
    rules: { "no-empty-pattern": ["error", { allowObjectPatternsAsParameters: true }] },
  },
  // TypeScript checks the names in these, and knows the globals that they share.
  { files: ["public/**"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["public/figure/**"], languageOptions: { sourceType: "module" } },
];
