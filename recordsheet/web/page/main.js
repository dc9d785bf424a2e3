// Puts the page together: the header, the three screens, and whatever must be said over them.

/** @import {View} from "./types.js" */
import { notePlace, watchBack } from "./back.js";
import { resultInBrief, sideColour } from "./cards.js";
import { button, draw, part } from "./dom.js";
import { app, arrive, frame, linkNotices, linkStatus, notice, start } from "./frame.js";
import { link } from "./link.js";
import { logPage, logScreen } from "./log.js";
import { isCardElsewhere, playScreen, putCardAside, turnTo, unseenResult, wantedElsewhere, whatIsOpen } from "./play.js";
import { restoreLostForm } from "./restore.js";
import { screen, showScreen } from "./screens.js";
import { openSheet, showSheet, unitsScreen } from "./units.js";

const SCREENS = { Play: playScreen, Units: unitsScreen, Log: logScreen };
let showing = "";
/** @type {Map<string, number>} */
const scrolls = new Map();

/** @param {View} view */
function drawThePage(view) {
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

/** @param {View} view */
function header({ overview }) {
  const side = overview.sides.find((each) => each.name === overview.side);
  return part(
    "header",
    {},
    part("h1", { class: side ? `name ${sideColour(side.colour)}` : "name" }, overview.role),
    part("p", {}, overview.when),
    linkStatus(),
  );
}

/** @param {View} view */
function notices(view) {
  const wanted = wantedElsewhere(view, screen === "Play");
  const answer = () => {
    turnTo(wanted?.id ?? null);
    showScreen("Play");
  };
  const showCard = () => {
    putCardAside("");
    showScreen("Play");
  };
  const fresh = screen === "Log" ? null : unseenResult(view);
  return [
    ...linkNotices(view.overview.trouble),
    notice("wanted", wanted?.question?.heading ?? "", button("Answer", answer, { class: "primary", "data-means": wanted?.id })),
    isCardElsewhere(view, screen === "Play") &&
      part("div", { key: "solo", class: "notice wanted" }, part("p", {}, "It is Recordsheet's go."), button("Show its card", showCard, { class: "primary" })),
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
  const card = overview.card;
  const asked = under_way.find((action) => action.opens && action.question)?.question;
  return [overview.latest?.result.headline ?? "", overview.prompt, asked?.heading ?? "", card ? `${card.model}. ${card.what}` : ""];
}

/** Name how far play has got. */
function progress() {
  const actions = link.view?.under_way.map(({ id, status, thrown }) => [id, status, thrown.length]);
  return JSON.stringify([link.view?.overview.revision, actions, link.view?.overview.card?.name]);
}

link.progress = progress;
frame({ subject: "battle", drawView: drawThePage, navigation: () => navigation("Screens"), beforeDrawing: notePlace });
watchBack();
start();
