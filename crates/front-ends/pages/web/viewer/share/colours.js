// A saved picture has the light theme's colours, whichever is on show: it may be printed or put on any page.

/** The theme's variables, before any media query changes them. */
function lightTheme() {
  for (const sheet of document.styleSheets) {
    for (const rule of sheet.cssRules) {
      if (rule instanceof CSSStyleRule && rule.selectorText === ":root") return rule.style;
    }
  }
  throw new Error("the page has no theme");
}

/** @param {string} name */
export function lightColour(name) {
  return lightTheme().getPropertyValue(`--${name}`).trim();
}

/**
 * Runs `draw` with the page in the light theme. That is undone before the next frame, so nobody sees it.
 * @param {() => void} draw
 */
export function inLightTheme(draw) {
  const [theme, { style }] = [lightTheme(), document.documentElement];
  for (const name of theme) style.setProperty(name, theme.getPropertyValue(name));
  try {
    draw();
  } finally {
    for (const name of theme) style.removeProperty(name);
  }
}
