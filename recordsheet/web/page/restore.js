// A laptop that is started again has lost the phones' half-filled forms, so the page enters its own again.

/** @import {Command, Control, Form, View} from "./types.js" */
import { link, send } from "./link.js";

/** @type {View | null} */
let last = null;

/** @param {View} view */
export function restoreLostForm(view) {
  if (link.status !== "joined") {
    return;
  }
  const before = last;
  last = view;
  if (!before?.form?.touched || view.commands >= before.commands || hasBeenPlayed(before, view)) {
    return;
  }
  const form = before.form;
  send({ do: "show", form: form.id });
  for (const control of controlsOf(form)) {
    for (const command of commandsFor(control, { form: form.id, control: control.id, turn: before.overview.turn })) {
      send(() => (isNeeded(command) ? command : null));
    }
  }
}

/**
 * The form's button may have counted just before the laptop stopped, or the turn may have ended since.
 * @param {View} before
 * @param {View} now
 */
function hasBeenPlayed(before, now) {
  const isBegun = now.under_way.some((action) => action.is_ours && before.under_way.every(({ id }) => id !== action.id));
  const isFinished = now.overview.undo !== null && now.overview.revision !== before.overview.revision;
  return isBegun || isFinished || now.overview.turn !== before.overview.turn;
}

/** @param {Form | null | undefined} form */
function controlsOf(form) {
  return form?.rows.flatMap((row) => row.controls) ?? [];
}

/**
 * List the commands that set a control as it is shown.
 * @param {Control} control
 * @param {{form: string, control: string, turn: number}} place
 * @returns {Extract<Command, {control: string}>[]}
 */
function commandsFor(control, place) {
  switch (control.kind) {
    case "OneOf":
      return control.value ? [{ do: "choose", ...place, option: control.value }] : [];
    case "SomeOf":
      return (control.options ?? []).map(({ value }) => ({ do: "choose", ...place, option: value, on: control.ticked?.includes(value) ?? false }));
    case "Switch":
      return [{ do: "fill", ...place, text: control.on ? "yes" : "no" }];
    case "Text":
    case "Number":
      return [{ do: "fill", ...place, text: control.text ?? "" }];
    default:
      return [];
  }
}

/**
 * A control that is right already is left alone, because setting one may fill in others afresh.
 * @param {Extract<Command, {control: string}>} command
 */
function isNeeded(command) {
  const control = controlsOf(link.view?.form).find(({ id }) => id === command.control);
  const asItIs = control && commandsFor(control, { form: command.form, control: command.control, turn: command.turn ?? 0 });
  return asItIs?.every((each) => JSON.stringify(each) !== JSON.stringify(command)) ?? false;
}
