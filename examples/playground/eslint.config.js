import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target", "web/wasm"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/**"],
    rules: {
      // What users paste must stay text.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tests/**", "*.js"], languageOptions: { globals: globals.node } },
];
