// What a battle's page and a campaign's have in common: joining, drawing again, and owning up to a fault.

/** @import {Child} from "./dom.js" */
/** @import {View} from "./types.js" */
import { darkness } from "./cards.js";
import { button, draw, part } from "./dom.js";
import { follow, link, setFailing } from "./link.js";
import { changeThePage, watchTaps } from "./taps.js";

/** @typedef {{subject: string, drawView: (view: View) => void, navigation: () => Child, beforeDrawing?: () => void}} Page */

const CUT_OFF = "The laptop is out of reach, so nothing can be entered. This page keeps trying.";
const PICTURE_RETRY_MS = 1500;

export const app = /** @type {HTMLElement} */ (document.getElementById("app"));

/** @param {Page} page */
export function frame(page) {
  link.onchange = () => changeThePage(() => redraw(page));
}

export function start() {
  darkness.addEventListener("change", link.onchange);
  window.addEventListener("resize", link.onchange);
  app.addEventListener("error", retryPicture, true);
  watchTaps();
  link.onchange();
  follow();
}

/** @param {Page} page */
function redraw({ subject, drawView, navigation, beforeDrawing }) {
  const heading = part("h1", {}, "Recordsheet");
  beforeDrawing?.();
  try {
    if (link.view === null) {
      const words = link.refusal || (link.status === "cut off" ? CUT_OFF : `Joining the ${subject}…`);
      draw(app, [part("main", { key: "no view" }, heading, part("p", { role: "status" }, words))]);
    } else {
      drawView(link.view);
    }
    setFailing(false);
  } catch (error) {
    reportError(error);
    setFailing(true);
    const again = button("Load the page again", () => location.reload(), { class: "next" });
    const words = `This screen cannot be shown, because of a fault in Recordsheet. The ${subject} is safe on the laptop, and you can play there. This page keeps trying.`;
    draw(app, [part("main", { key: "failing" }, heading, part("p", { role: "alert" }, words), again), navigation()]);
  }
}

/**
 * A browser never asks twice for a picture that has failed to load.
 * @param {Event} event
 */
function retryPicture({ target }) {
  if (target instanceof HTMLImageElement) {
    const src = target.src;
    setTimeout(() => target.isConnected && target.src === src && target.setAttribute("src", src), PICTURE_RETRY_MS);
  }
}

/** @param {number} scroll */
export function arrive(scroll) {
  const main = /** @type {HTMLElement} */ (app.querySelector("main"));
  main.scrollTop = scroll;
  if (document.activeElement === document.body) {
    main.querySelector("h2")?.focus({ preventScroll: true }); // A screen reader's place has gone with the last screen.
  }
}

export function linkStatus() {
  const isJoined = link.status === "joined";
  return part("p", { class: isJoined ? "status good" : "status bad", role: "status" }, isJoined ? "joined" : "cut off");
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Child} offer
 */
export function notice(key, text, offer = null) {
  return text && part("div", { key, class: `notice ${key}`, role: "alert" }, part("p", {}, text), offer);
}

/** @param {string} trouble It is what the laptop says is wrong with it. */
export function linkNotices(trouble) {
  const dismiss = () => {
    link.refusal = "";
    link.onchange();
  };
  return [notice("trouble", link.status === "cut off" ? CUT_OFF : trouble), notice("refusal", link.refusal, button("Dismiss", dismiss))];
}
