// Makes the browser's Back and Forward move between the screens and sheets that were shown, and never out of the game.

/** @import {Screen} from "./screens.js" */
import { screen, showScreen } from "./screens.js";
import { openSheet, showSheet } from "./units.js";

/** @typedef {{screen: Screen, sheet: number | undefined}} Place */

/** The state of the history's entry before the page's first place. */
const EDGE = "edge";
let isReturning = false;

/** Add the place that is showing to the browser's history, if it is a new one. */
export function notePlace() {
  /** @type {Place} */
  const place = { screen, sheet: screen === "Units" ? openSheet() : undefined };
  if (!isReturning && history.state !== EDGE && JSON.stringify(place) !== JSON.stringify(history.state)) {
    history.pushState(place, "");
  }
}

/** @param {Place | typeof EDGE} place */
function returnTo(place) {
  if (place === EDGE) {
    history.forward(); // A new entry would not do, because browsers skip those that are made with no tap.
    return;
  }
  isReturning = true;
  if (place.screen === "Units" && place.sheet !== openSheet()) {
    showSheet(place.sheet);
  }
  showScreen(place.screen);
  isReturning = false;
}

export function watchBack() {
  window.addEventListener("popstate", (event) => returnTo(event.state));
  if (history.state === null) {
    history.replaceState(EDGE, "");
    history.pushState({ screen }, "");
  } else {
    returnTo(history.state); // The page has been loaded again.
  }
}
