// Draws any advisor's form. It knows the kinds of control, and nothing of any game.

/** @import {Button, Control, Form, NumberControl, OneOfControl, Option, Row, SomeOfControl, TextControl, View} from "./types.js" */
import { damageFigure, inWords, unitWithId, warnings } from "./cards.js";
import { button, part, valueOf } from "./dom.js";
import { Fetched, send } from "./link.js";

const MOST_CARDS = 6;
const MOST_BUTTONS = 12;
/** On a short screen, a label of this many letters stands beside its buttons. */
const SHORT_LABEL = 7;

/** @type {Map<string, string>} What has been typed in each field, until the laptop has it too. */
const typed = new Map();
/** @type {Fetched<string>} */
const odds = new Fetched();
/** A form that nobody has touched follows the battle, and so its buttons may keep their words and change their meaning. */
let filledInAt = 0;

/**
 * Find the step that takes the large button, where the form has nothing to play and lacks nothing.
 * @param {View} view
 * @returns {Button | null}
 */
export function standIn({ form, next }) {
  if (!form || form.go || form.missing) {
    return null;
  }
  const offer = form.rows.flatMap((row) => row.controls).find((control) => control.kind === "Offer" && control.stands_in);
  return offer ? { name: offer.id, label: offer.label } : form.touched ? null : next;
}

/**
 * @param {View} view
 * @param {Form} form
 * @param {typeof import("./play.js").press} press
 */
export function formScreen(view, form, press) {
  const controls = new Controls(view, form.id, press);
  // The choices that are still on their way must count, so the button is named only when its turn comes.
  const go = { form: form.id };
  const asksOdds = form.go && form.has_dice && form.touched;
  if (!asksOdds) {
    odds.forget();
  }
  const chances = asksOdds && odds.get("odds", { action: form.go?.name ?? "", at: view.overview.revision });
  const missing = form.rows.flatMap((row) => row.controls).find((control) => control.id === form.missing);
  if (!form.touched) {
    filledInAt = view.overview.revision;
  }
  const step = standIn(view);
  const rows = form.rows.map((row) => ({ ...row, controls: row.controls.filter((control) => control.id !== step?.name) }));
  return part(
    "div",
    { key: `form ${form.id}`, class: "form", "data-means": filledInAt },
    ...rows.filter((row) => row.controls.length > 0).map((row) => controls.row(row, form.missing)),
    part(
      "div",
      { key: "go", class: "go" },
      warnings(form.warnings),
      part("p", { class: "says" }, form.says, chances && part("b", {}, chances)),
      part(
        "div",
        { class: "buttons" },
        step && button(step.label, () => press(() => step.name), { key: "step", class: "primary", "data-means": step.name }),
        !step && button(form.has_dice ? "My dice" : (form.go?.label ?? (missing ? `${missing.label}…` : "Go on")), () => (form.go || typed.size ? press(go) : showMissing()), {
          class: "primary",
          disabled: !form.go && !form.missing,
        }),
        form.has_dice && button("Roll for me", () => press(go, true)),
      ),
    ),
  );
}

function showMissing() {
  document.querySelector(".missing")?.scrollIntoView({ block: "center" });
}

/** @param {Control} control */
function hasButtons(control) {
  return control.kind === "OneOf" && control.look === "buttons";
}

export function isTyping() {
  return typed.size > 0 || document.activeElement?.matches(".form input, .form select") === true;
}

class Controls {
  /**
   * @param {View} view
   * @param {string} form
   * @param {(name: () => string | undefined) => void} press
   */
  constructor(view, form, press) {
    this.view = view;
    this.form = form;
    this.press = press;
  }

  /**
   * @param {Row} row
   * @param {string} missing
   */
  row(row, missing) {
    const looks = {
      row: true,
      card: row.boxed,
      missing: row.controls.some((control) => control.id === missing),
      // Buttons that fill in a number share its line.
      "one-line": row.controls.map((control) => control.kind).sort().join() === "Number,OneOf" && row.controls.some(hasButtons),
    };
    return part(
      "div",
      { key: row.controls[0].id, class: Object.entries(looks).flatMap(([name, has]) => (has ? [name] : [])).join(" ") },
      ...row.controls.map((control) => this.control(control, row)),
      row.below && part("small", { key: "below", class: "below" }, row.below),
    );
  }

  /**
   * @param {Control} control
   * @param {Row} row
   */
  control(control, row) {
    const { id: key, label } = control;
    switch (control.kind) {
      case "OneOf":
        return this.oneOf(control, row);
      case "SomeOf":
        return this.someOf(control);
      case "Switch":
        return button(label, () => this.fill(control, control.on ? "no" : "yes"), {
          key,
          class: "tick",
          "aria-pressed": control.on ?? false,
        });
      case "Text":
      case "Number":
        return this.field(control);
      case "Note":
        return part(control.look === "heading" ? "h2" : "p", { key, class: `note ${control.look ?? "plain"} ${control.tone ?? ""}` }, control.text);
      case "Item": {
        const text = [control.state, control.detail].filter(Boolean).join(" ");
        return part("p", { key, class: "item" }, part("b", {}, label), text && part("small", { class: control.tone ?? "" }, text));
      }
      case "Offer": // Its id is the name of its button.
        return button(control.text || label, () => this.press(() => key), {
          key,
          class: `offer ${control.look ?? ""}`,
          "aria-label": label,
          "data-means": key,
        });
    }
  }

  /**
   * @param {Control} control
   * @param {string} option
   */
  choose(control, option, on = true) {
    send({ do: "choose", form: this.form, control: control.id, option, on, turn: this.view.overview.turn });
  }

  /**
   * @param {Control} control
   * @param {string} text
   */
  fill(control, text) {
    return send({ do: "fill", form: this.form, control: control.id, text, turn: this.view.overview.turn });
  }

  /**
   * @param {OneOfControl} control
   * @param {Row} row
   */
  oneOf(control, row) {
    const options = control.options ?? [];
    const isChosen = (/** @type {Option} */ option) => control.value === option.value;
    const hasUnits = options.some((option) => option.unit);
    const likely = options.filter((option) => option.is_likely !== false).slice(0, hasUnits ? MOST_CARDS : MOST_BUTTONS);
    const inView = control.look === "list" ? [] : options.filter((option) => likely.includes(option) || isChosen(option));
    const rest = options.filter((option) => !inView.includes(option));
    const choice = (/** @type {Option} */ option) =>
      part(
        "button",
        { key: option.value, type: "button", "aria-pressed": isChosen(option), onclick: () => this.choose(control, option.value) },
        ...this.optionParts(option),
      );
    const list = rest.length > 0 && this.list(control, rest, inView.length > 0);
    if (inView.length === 0) {
      return part("label", { key: control.id, class: "field" }, !row.boxed && part("span", {}, control.label), list);
    }
    return part(
      "div",
      { key: control.id, class: control.label.length <= SHORT_LABEL ? "group short" : "group", role: "group", "aria-label": control.label },
      part("span", { "aria-hidden": true }, control.label),
      part("div", { class: hasUnits ? "units" : "choices" }, ...inView.map(choice), list),
    );
  }

  /** @param {Option} option */
  optionParts(option) {
    const unit = unitWithId(this.view, option.unit)?.unit;
    if (!unit) {
      return [option.label];
    }
    return [part("span", {}, part("b", {}, option.label), part("small", {}, inWords(unit))), damageFigure(unit)];
  }

  /**
   * @param {OneOfControl} control
   * @param {Option[]} options
   * @param {boolean} isTheRest
   */
  list(control, options, isTheRest) {
    return part(
      "select",
      {
        key: "list",
        "aria-label": isTheRest ? `${control.label}: others` : control.label,
        value: isTheRest ? "" : (control.value ?? ""),
        onchange: (event) => valueOf(event) && this.choose(control, valueOf(event)),
      },
      isTheRest && part("option", { key: "others", value: "" }, "More…"),
      ...options.map((option) => part("option", { key: option.value, value: option.value }, option.label)),
    );
  }

  /** @param {SomeOfControl} control */
  someOf(control) {
    const options = control.options ?? [];
    const isBare = options.every((option) => !option.label);
    const box = (/** @type {Option} */ option) => {
      const isOn = control.ticked?.includes(option.value) ?? false;
      return button(option.label, () => this.choose(control, option.value, !isOn), {
        key: option.value,
        class: "tick",
        disabled: control.enabled === false,
        "aria-label": [option.name, option.label].filter(Boolean).join(": "),
        "aria-pressed": isOn,
      });
    };
    return part(
      "div",
      { key: control.id, class: isBare ? "bare" : "group", role: "group", "aria-label": control.label },
      !isBare && part("span", { "aria-hidden": true }, control.label),
      part("div", { class: "ticks" }, ...options.map(box)),
    );
  }

  /** @param {TextControl | NumberControl} control */
  field(control) {
    const name = `${this.form} ${control.id}`;
    const oninput = async (/** @type {Event} */ event) => {
      const text = valueOf(event);
      typed.set(name, text);
      await this.fill(control, text);
      if (typed.get(name) === text) {
        typed.delete(name);
      }
    };
    return part(
      "label",
      { key: control.id, class: `field ${control.kind.toLowerCase()}` },
      part("span", {}, control.label),
      part("input", {
        value: typed.get(name) ?? control.text ?? "",
        placeholder: control.placeholder,
        // Some phones' number pads have no minus sign.
        inputmode: control.kind === "Number" && !control.signed ? "decimal" : undefined,
        autocomplete: "off",
        enterkeyhint: "done",
        maxlength: 200,
        oninput,
        onkeydown: putTheKeyboardAway,
      }),
    );
  }
}

/** @param {Event} event */
function putTheKeyboardAway(event) {
  if (event instanceof KeyboardEvent && event.key === "Enter" && event.target instanceof HTMLElement) {
    event.target.blur();
  }
}
