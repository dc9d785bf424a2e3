// Puts the page together: the header, the three screens, and whatever must be said over them.

/** @import {Child} from "./dom.js" */
/** @import {View} from "./types.js" */
import { notePlace, watchBack } from "./back.js";
import { darkness, resultInBrief, sideColour } from "./cards.js";
import { button, draw, part } from "./dom.js";
import { follow, link, setFailing } from "./link.js";
import { logPage, logScreen } from "./log.js";
import { playScreen, turnTo, unseenResult, wantedElsewhere, whatIsOpen } from "./play.js";
import { restoreLostForm } from "./restore.js";
import { screen, showScreen } from "./screens.js";
import { changeThePage, watchTaps } from "./taps.js";
import { openSheet, showSheet, unitsScreen } from "./units.js";

const SCREENS = { Play: playScreen, Units: unitsScreen, Log: logScreen };
const CUT_OFF = "The laptop is out of reach, so nothing can be entered. This page keeps trying.";
const FAILING = "This screen cannot be shown, because of a fault in Recordsheet. The battle is safe on the laptop, and you can play there. This page keeps trying.";
const PICTURE_RETRY_MS = 1500;

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let showing = "";
/** @type {Map<string, number>} */
const scrolls = new Map();

function redraw() {
  changeThePage(() => {
    notePlace();
    try {
      drawThePage();
      setFailing(false);
    } catch (error) {
      reportError(error);
      setFailing(true);
      const again = button("Load the page again", () => location.reload(), { class: "next" });
      const words = part("p", { role: "alert" }, FAILING);
      draw(app, [part("main", { key: "failing" }, part("h1", {}, "Recordsheet"), words, again), navigation("Screens")]);
    }
  });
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

function drawThePage() {
  const view = link.view;
  if (view === null) {
    const words = link.refusal || (link.status === "cut off" ? CUT_OFF : "Joining the battle…");
    draw(app, [part("main", { key: "no view" }, part("h1", {}, "Recordsheet"), part("p", { role: "status" }, words))]);
    return;
  }
  restoreLostForm(view);
  const now = { Play: `Play ${whatIsOpen(view)}`, Units: `Units ${openSheet()}`, Log: `Log ${logPage()}` }[screen];
  const was = showing;
  scrolls.set(was, app.querySelector("main")?.scrollTop ?? 0);
  const room = app.querySelector("main")?.clientHeight ?? 0;
  showing = now;
  document.title = `${view.overview.role} · ${view.overview.title}`;
  const main = part("main", { "aria-busy": link.isBusy, "data-means": now }, ...SCREENS[screen](view));
  draw(app, [
    header(view),
    main,
    part("div", { class: "notices" }, ...notices(view)),
    navigation(view.overview.title),
    part("div", { class: "unseen", "aria-live": "polite" }, ...announcements(view).map((text) => part("p", {}, text))),
  ]);
  if (now !== was) {
    arrive(screen === "Units" && openSheet() === undefined ? (scrolls.get(now) ?? 0) : 0);
  } else if ((app.querySelector("main")?.clientHeight ?? 0) < room) {
    keepTheFieldInSight();
  }
}

/** A notice lifts the form's buttons, which may then hide the field that is being typed in. */
function keepTheFieldInSight() {
  const field = app.querySelector("input:focus");
  const box = field?.getBoundingClientRect();
  if (box && document.elementFromPoint(box.x + box.width / 2, box.bottom - 2) !== field) {
    field?.closest("label")?.scrollIntoView({ block: "start" });
  }
}

/** @param {number} scroll */
function arrive(scroll) {
  const main = /** @type {HTMLElement} */ (app.querySelector("main"));
  main.scrollTop = scroll;
  if (document.activeElement === document.body) {
    main.querySelector("h2")?.focus({ preventScroll: true }); // A screen reader's place has gone with the last screen.
  }
}

/** @param {View} view */
function header({ overview }) {
  const side = overview.sides.find((each) => each.name === overview.side);
  const isJoined = link.status === "joined";
  return part(
    "header",
    {},
    part("h1", { class: side ? `name ${sideColour(side.colour)}` : "name" }, overview.role),
    part("p", {}, overview.when),
    part("p", { class: isJoined ? "status good" : "status bad", role: "status" }, isJoined ? "joined" : "cut off"),
  );
}

/** @param {View} view */
function notices(view) {
  const wanted = wantedElsewhere(view, screen === "Play");
  const notice = (/** @type {string} */ key, /** @type {string} */ text, /** @type {Child} */ offer = null) =>
    text && part("div", { key, class: `notice ${key}`, role: "alert" }, part("p", {}, text), offer);
  const dismiss = () => {
    link.refusal = "";
    redraw();
  };
  const answer = () => {
    turnTo(wanted?.id ?? null);
    showScreen("Play");
  };
  const fresh = screen === "Log" ? null : unseenResult(view);
  return [
    notice("trouble", link.status === "cut off" ? CUT_OFF : view.overview.trouble),
    notice("refusal", link.refusal, button("Dismiss", dismiss)),
    notice("wanted", wanted?.question?.heading ?? "", button("Answer", answer, { class: "primary", "data-means": wanted?.id })),
    fresh && part("div", { key: fresh.entry, class: "notice fresh" }, resultInBrief(fresh.result)),
  ];
}

/** @param {string} label */
function navigation(label) {
  const names = /** @type {(keyof typeof SCREENS)[]} */ (Object.keys(SCREENS));
  const show = (/** @type {keyof typeof SCREENS} */ name) => () => {
    if (name === "Units" && screen === name) {
      showSheet(undefined);
    }
    showScreen(name);
  };
  const tabs = names.map((name) => button(name, show(name), { "aria-current": name === screen ? "page" : undefined }));
  return part("nav", { "aria-label": label }, ...tabs);
}

/**
 * A screen reader speaks each of these when it changes.
 * @param {View} view
 */
function announcements({ overview, under_way }) {
  const asked = under_way.find((action) => action.opens && action.question)?.question;
  return [overview.latest?.result.headline ?? "", overview.prompt, asked?.heading ?? ""];
}

link.onchange = redraw;
darkness.addEventListener("change", redraw);
window.addEventListener("resize", redraw);
app.addEventListener("error", retryPicture, true);
watchTaps();
watchBack();
redraw();
follow();
