import css from "@eslint/css";
import js from "@eslint/js";
import typed from "@typescript-eslint/parser";
import baseline from "eslint-plugin-baseline-js";
import globals from "globals";
import { features } from "web-features";

const WEB = "crates/front-ends/pages/web";

/** The oldest browsers. The manual and `shared/start.js` name them too. */
export const OLDEST = { safari: 16.4, safari_ios: 16.4, chrome: 120, edge: 120, firefox: 121 };

/** The rules go by the year in which all browsers had a feature. The oldest have all of this year's. */
const available = 2022;

/** The later features that the oldest browsers have too. */
const inOldest = Object.keys(features).filter((name) =>
  Object.entries(OLDEST).every(([browser, oldest]) => {
    const [major, minor = 0] = (features[name].status?.support[browser] ?? "Infinity")
      .replace("≤", "")
      .split(".");
    return Number(major) + minor / 10 <= oldest;
  }),
);

/** The pages do without these where they are missing. The first only has a wrong error in some. */
const optional = [
  "abortsignal-timeout",
  "async-clipboard",
  "canvas-2d-alpha",
  "fullscreen",
  "screen-wake-lock",
];

export default [
  { ignores: ["**/target", `${WEB}/shared/gpu/bindings.js`] },
  { ...js.configs.recommended, files: ["**/*.js"] },
  { files: ["**/*.js"], rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: [`${WEB}/**/*.js`],
    // The types tell whose method is called. The language itself is held to 2023 by tsconfig.json.
    languageOptions: { globals: globals.browser, parser: typed, parserOptions: { project: true } },
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available,
          ignoreFeatures: [...inOldest, ...optional],
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
        },
      ],
    },
  },
  {
    files: [`${WEB}/**/*.css`],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": [
        "error",
        {
          available,
          // The oldest browsers have these.
          allowFunctions: ["color-mix"],
          allowSelectors: ["has"],
          allowUnits: ["lh"],
          allowProperties: [
            ...["container-type", "mask", "outline"],
            // The rest only refine a page, or come with a prefix too.
            ...["accent-color", "field-sizing", "overflow-anchor", "resize", "text-wrap", "user-select"],
          ],
          allowPropertyValues: { "font-family": ["ui-monospace"] },
        },
      ],
    },
  },
  // Tests run in Node, and hand functions to the page.
  {
    files: ["tests/**/*.js", "scripts/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
