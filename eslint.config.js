import js from "@eslint/js";
import globals from "globals";

const AS_TEXT = "Users' words go in as text, never as HTML.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: AS_TEXT,
        })),
      ],
    },
  },
];
