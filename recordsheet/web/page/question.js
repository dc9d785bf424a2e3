// Asks for dice on large keys, for a choice, or for a figure that a sheet leaves blank.

/** @import {AnswerCommand, AskedDie, CountCommand, Question, RollCommand} from "./types.js" */
import { button, part, valueOf } from "./dom.js";
import { link, playInTurn } from "./link.js";
import { store, stored } from "./storage.js";

const PERCENTILE = 100;
const COUNTS = ["None", "One", "Two", "Three"];

/** @typedef {{faces: number[], tens: number | null, figure: string, isSent: boolean}} Tray */
/** @type {Map<string, Tray>} What has been tapped for each question, and not yet sent. */
const trays = new Map(stored("trays", []));

/**
 * Drop the trays that are done with, and store the others for a reload.
 * @param {string[]} names The questions that are still asked.
 */
export function keepTrays(names) {
  for (const name of trays.keys()) {
    if (!names.includes(name)) {
      trays.delete(name);
    }
  }
  store("trays", [...trays].filter(([, tray]) => !tray.isSent));
}

/** @param {Question} question */
function trayFor(question) {
  const tray = trays.get(question.name) ?? { faces: [], tens: null, figure: "", isSent: false };
  trays.set(question.name, tray);
  return tray;
}

/**
 * @param {Question} question
 * @param {number} actionId
 */
export function questionParts(question, actionId) {
  const tray = trayFor(question);
  const dice = question.dice ?? [];
  const canGoBack = question.can_go_back || tray.faces.length > 0 || tray.tens !== null;
  return part(
    "div",
    { class: "question", "data-means": question.name },
    part("h2", { tabindex: -1 }, question.heading),
    question.text && part("p", { class: "soft" }, question.text),
    question.how_many && howMany(question, question.how_many, actionId),
    dice.length > 0 && slots(dice, tray),
    dice.length > 0 ? keys(question, dice, tray) : question.options?.length ? options(question) : figure(question, tray),
    part(
      "div",
      { class: "buttons" },
      (canGoBack || dice.length > 0) && button("Back", () => goBack(question, tray), { disabled: !canGoBack }),
      dice.length > 0 && button("Roll for me", () => reply(question, { do: "roll", values: tray.faces, tens: tray.tens })),
    ),
  );
}

/**
 * @param {Question} question
 * @param {Omit<AnswerCommand, "question"> | Omit<RollCommand, "question"> | Omit<CountCommand, "question"> | {do: "back"}} command
 */
async function reply(question, command) {
  const tray = trayFor(question);
  if (!tray.isSent) {
    tray.isSent = true;
    await playInTurn({ ...command, question: question.name });
    trays.delete(question.name);
  }
}

/**
 * Change how many dice the roll has. Those that were tapped stay, as far as there is room for them.
 * @param {Question} question
 * @param {number} count
 * @param {number} actionId
 */
async function recount(question, count, actionId) {
  const { faces, isSent } = trayFor(question);
  if (isSent) {
    return;
  }
  await reply(question, { do: "count", count });
  const asked = link.view?.under_way.find((action) => action.id === actionId)?.question;
  if (count > 0 && asked?.how_many?.count === count) {
    const tray = trayFor(asked);
    tray.faces = faces.slice(0, asked.dice?.length);
    sendIfWhole(asked, tray);
  }
}

/**
 * The last die sends the roll, so that no tap is spent on saying so.
 * @param {Question} question
 * @param {Tray} tray
 */
function sendIfWhole(question, tray) {
  if (tray.faces.length === question.dice?.length) {
    reply(question, { do: "answer", values: tray.faces });
  }
}

/**
 * @param {Question} question
 * @param {Tray} tray
 */
function goBack(question, tray) {
  if (tray.isSent) {
    return;
  }
  if (tray.tens !== null) {
    tray.tens = null;
  } else if (tray.faces.pop() === undefined) {
    reply(question, { do: "back" });
  }
  link.onchange();
}

/**
 * @param {Question} question
 * @param {NonNullable<Question["how_many"]>} choice
 * @param {number} actionId
 */
function howMany(question, choice, actionId) {
  const counts = Array.from({ length: choice.most + 1 }, (_, count) =>
    button(choice.most < COUNTS.length ? COUNTS[count] : String(count), () => recount(question, count, actionId), {
      "aria-pressed": count === choice.count,
    }),
  );
  return part(
    "div",
    { class: "group", role: "group", "aria-label": choice.title },
    part("span", { "aria-hidden": true }, choice.title),
    part("div", { class: "choices" }, ...counts),
  );
}

/**
 * @param {AskedDie[]} dice
 * @param {Tray} tray
 */
function slots(dice, tray) {
  const slot = (/** @type {AskedDie} */ die, /** @type {number} */ place) => {
    const face = tray.faces[place];
    const isNext = place === tray.faces.length;
    const shown = die.names?.find(([value]) => value === face)?.[1] ?? face ?? "";
    const text = isNext && tray.tens !== null ? `${tray.tens}_` : String(shown);
    return part(
      "li",
      { "aria-current": isNext },
      part("b", { class: `die slot ${die.colour ?? ""}` }, text),
      die.label && part("small", {}, die.label),
    );
  };
  const isNumbered = dice.some((die) => !die.names?.length);
  return isNumbered && part("ul", { class: "tray", "aria-label": "Your dice", "aria-live": "polite" }, ...dice.map(slot));
}

/**
 * @param {Question} question
 * @param {AskedDie[]} dice
 * @param {Tray} tray
 */
function keys(question, dice, tray) {
  const die = dice[Math.min(tray.faces.length, dice.length - 1)];
  const key = (/** @type {string} */ label, /** @type {() => void} */ take) =>
    button(label, () => {
      if (!tray.isSent) {
        take();
        sendIfWhole(question, tray);
        link.onchange();
      }
    });
  const pad = (/** @type {string} */ label, /** @type {string} */ look, /** @type {ReturnType<typeof key>[]} */ all) =>
    part("div", { class: `keys ${look}`, role: "group", "aria-label": label, "data-keypad": true }, ...all);
  if (die.names?.length) {
    const look = die.names.every(([, name]) => name.length < 4) ? "five" : "wide";
    return pad("What was drawn", look, die.names.map(([value, name]) => key(name, () => tray.faces.push(value))));
  }
  if (die.sides !== PERCENTILE) {
    const faces = Array.from({ length: die.sides }, (_, place) => place + 1);
    return pad(`d${die.sides}`, die.sides === 6 ? "three" : "five", faces.map((face) => key(String(face), () => tray.faces.push(face))));
  }
  // A d100 is thrown as two dice, and so takes two taps. 00 and 0 make 100.
  const digits = [1, 2, 3, 4, 5, 6, 7, 8, 9, 0];
  const tens = tray.tens;
  if (tens === null) {
    return pad("The tens", "five", digits.map((digit) => key(`${digit}0`, () => (tray.tens = digit))));
  }
  const takeUnits = (/** @type {number} */ digit) => {
    tray.faces.push(10 * tens + digit || PERCENTILE);
    tray.tens = null;
  };
  return pad("The units", "five", digits.map((digit) => key(String(digit), () => takeUnits(digit))));
}

/** @param {Question} question */
function options(question) {
  const labels = question.options ?? [];
  const all = labels.map((label, place) => button(label, () => reply(question, { do: "answer", values: [place] })));
  return part("div", { key: "options", class: "keys wide", role: "group", "aria-label": question.heading }, ...all);
}

/**
 * @param {Question} question
 * @param {Tray} tray
 */
function figure(question, tray) {
  const oninput = (/** @type {Event} */ event) => {
    tray.figure = valueOf(event);
    link.onchange();
  };
  return part(
    "div",
    { key: "figure", class: "buttons" },
    part("input", { value: tray.figure, inputmode: "numeric", "aria-label": question.heading, oninput }),
    button("Write it in", () => reply(question, { do: "answer", values: [Number(tray.figure)] }), {
      class: "primary",
      disabled: !/^\s*\d{1,9}\s*$/.test(tray.figure),
    }),
  );
}
