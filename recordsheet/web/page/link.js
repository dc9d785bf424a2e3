// Talks to the laptop. It long-polls for the view, and sends commands one at a time until each is answered.

/** @import {Command, Spending, View} from "./types.js" */
import { store, stored } from "./storage.js";

/** @typedef {{do: "go", form: string, turn?: number, app_rolls: boolean}} Go Presses a form's button, once earlier choices have counted. */
/** @typedef {Command | Spending | Go | (() => Command | null)} Sendable A function is called once the earlier commands are answered. */
/** @typedef {{sender: string, number: number, command: Sendable | null | undefined}} Waiting */
/** @typedef {{revision: string, patch: (string | [number, number])[], refusal: string}} News */

// The laptop answers a poll within four seconds, so this much silence means that it is out of reach.
const PATIENCE_MS = 7000;
const RETRY_MS = 700;
const TOO_MANY_REQUESTS = 429;
const NOT_FOUND = 404;

export const link = {
  /** @type {View | null} */
  view: null,
  /** @type {"joining" | "joined" | "cut off" | "refused"} */
  status: "joining",
  /** The laptop's reason for the last thing that it refused. */
  refusal: "",
  /** Whether a command that changes the battle is on its way. */
  isBusy: false,
  onchange: () => {},
  /** Names how far things have got. A refusal goes when this changes. */
  progress: () => "",
};

/** A page that is loaded again is the same device, and so gets its half-filled form back. */
const device = stored("device", randomId());
store("device", device);
// A copy of a tab has a copy of its store, so each load numbers its new commands under a name of its own.
const sender = randomId();
/** @type {Waiting[]} The commands that the laptop has yet to answer. They keep their numbers through a reload. */
const outbox = stored("outbox", []);
let commandsSent = 0;
let isFailing = false;
let playsOnTheirWay = 0;
let held = { revision: "", pieces: /** @type {string[]} */ ([]) };
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let poll = new AbortController();

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {number} milliseconds */
function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean>} query
 */
export function address(path, query) {
  return `${path}?${new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]))}`;
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<{status: number, body: string} | null>} It is null if the laptop should be asked again.
 */
async function ask(url, options, stopper = new AbortController()) {
  const timer = setTimeout(() => stopper.abort(), PATIENCE_MS);
  try {
    const response = await fetch(url, { ...options, signal: stopper.signal });
    return response.status === TOO_MANY_REQUESTS ? null : { status: response.status, body: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {News} news
 * @param {string[]} base The pieces of the view that the patch starts from.
 */
function take(news, base) {
  if (news.revision !== held.revision) {
    const pieces = news.patch.flatMap((each) => (typeof each === "string" ? [each] : base.slice(...each)));
    const was = link.progress();
    link.view = JSON.parse(pieces.join("{"));
    link.refusal = link.progress() === was ? link.refusal : ""; // It was about a moment that has passed.
    held = { revision: news.revision, pieces };
  }
  link.status = "joined";
}

/**
 * Tell the laptop whether the page can be drawn, so that it does not count a broken one as joined.
 * @param {boolean} isSo
 */
export function setFailing(isSo) {
  if (isSo !== isFailing) {
    isFailing = isSo;
    poll.abort("again");
  }
}

export async function follow() {
  // What was waiting before a reload goes first, or the page would ask for it again.
  outbox.forEach(deliverInTurn);
  await queue;
  // A phone that wakes cannot tell whether its poll is still alive, so it simply asks again.
  const askAgain = () => document.hidden || poll.abort("again");
  document.addEventListener("visibilitychange", askAgain);
  window.addEventListener("online", askAgain);
  for (;;) {
    const base = held;
    // Asking with no revision gets an answer at once.
    const since = link.status === "joined" && poll.signal.reason !== "again" ? base.revision : "";
    poll = new AbortController();
    const answer = await ask(address("view", { device, since, failing: isFailing }), {}, poll);
    if (answer?.status === 200) {
      if (base === held) {
        link.refusal = link.status === "refused" ? "" : link.refusal;
        take(JSON.parse(answer.body), base.pieces);
      }
    } else if (answer !== null) {
      link.status = "refused";
      link.refusal = answer.body;
    } else if (poll.signal.reason !== "again") {
      link.status = "cut off";
    }
    if (answer?.status === NOT_FOUND) {
      link.view = null;
      link.onchange();
      return;
    }
    link.onchange();
    if (link.status !== "joined") {
      await pause(answer === null ? RETRY_MS : PATIENCE_MS);
    }
  }
}

/**
 * Send a command after any that are on their way.
 * @param {Sendable} command
 * @returns {Promise<unknown>}
 */
export function send(command) {
  if (link.status === "joined") {
    const waiting = { sender, number: ++commandsSent, command };
    outbox.push(waiting);
    store("outbox", outbox);
    deliverInTurn(waiting);
  }
  return queue;
}

/**
 * Send a command that changes the battle. While it is on its way, a second tap does nothing.
 * @param {Sendable} command
 */
export async function play(command) {
  if (!link.isBusy) {
    await playInTurn(command);
  }
}

/**
 * Send a command that changes the battle, after any that are on their way. Its caller sees to a second tap.
 * @param {Sendable} command
 */
export async function playInTurn(command) {
  playsOnTheirWay += 1;
  link.isBusy = true;
  link.onchange();
  await send(command);
  playsOnTheirWay -= 1;
  link.isBusy = playsOnTheirWay > 0;
}

/** @param {Waiting} waiting */
function deliverInTurn(waiting) {
  queue = queue.then(() => deliver(waiting)).catch(reportError);
}

/** @param {Waiting} waiting */
async function deliver(waiting) {
  try {
    const command = (waiting.command = spelledOut(waiting.command));
    store("outbox", outbox);
    if (command) {
      await post({ ...waiting, command });
    }
  } finally {
    outbox.shift();
    store("outbox", outbox);
  }
}

/**
 * @param {Waiting["command"]} command
 * @returns {Command | Spending | null | undefined}
 */
function spelledOut(command) {
  if (typeof command === "function") {
    return command();
  }
  if (command?.do !== "go") {
    return command;
  }
  const form = link.view?.overview.turn === command.turn ? link.view?.form : null;
  return form?.id === command.form && form.go ? { do: "press", button: form.go.name, app_rolls: command.app_rolls } : null;
}

/** @param {{sender: string, number: number, command: Command | Spending}} message */
async function post(message) {
  for (;;) {
    const base = held;
    const answer = await ask("command", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      // With no referrer at all, some browsers hide the origin too. This sends none of the link.
      referrerPolicy: "origin",
      body: JSON.stringify({ device, since: base.revision, ...message }),
    });
    if (answer !== null) {
      /** @type {News | null} */
      const news = answer.status === 200 ? JSON.parse(answer.body) : null;
      if (news) {
        take(news, base.pieces);
      }
      link.refusal = news ? news.refusal : answer.body;
      setTimeout(link.onchange); // By then whoever sent it has tidied up.
      return;
    }
    link.status = "cut off";
    link.onchange();
    await pause(RETRY_MS);
  }
}

/**
 * Something that is fetched apart from the view, and again whenever what it depends on changes.
 * @template T
 */
export class Fetched {
  /** @type {T | null} */
  value = null;
  #wanted = "";

  /**
   * @param {string} path
   * @param {Record<string, string | number | boolean>} query
   * @returns {T | null} It is the latest that has come, which may be for an earlier query.
   */
  get(path, query) {
    const url = address(path, { ...query, device });
    if (url !== this.#wanted && link.status === "joined") {
      this.#wanted = url;
      this.#fetch(url);
    }
    return this.value;
  }

  forget() {
    this.value = null;
    this.#wanted = "";
  }

  /** @param {string} url */
  async #fetch(url) {
    const answer = await ask(url, {});
    if (answer === null) {
      await pause(RETRY_MS);
    }
    if (url === this.#wanted) {
      this.#wanted = answer === null ? "" : url;
      this.value = answer?.status === 200 ? JSON.parse(answer.body) : this.value;
      link.onchange();
    }
  }
}
