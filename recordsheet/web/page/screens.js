// Keeps track of which of the three screens is showing.

import { link } from "./link.js";

/** @typedef {"Play" | "Units" | "Log"} Screen */

/** @type {Screen} */
export let screen = "Play";

/** @param {Screen} name */
export function showScreen(name) {
  screen = name;
  link.onchange();
}
