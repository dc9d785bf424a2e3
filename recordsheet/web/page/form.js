// Draws any advisor's form. It knows the kinds of control, and nothing of any game.

/** @import {Control, Form, Option, Row, View} from "./types.js" */
import { damageFigure, inWords, unitWithId, warnings } from "./cards.js";
import { button, part, valueOf } from "./dom.js";
import { Fetched, link, send } from "./link.js";

const MOST_CARDS = 6;
const MOST_BUTTONS = 12;

/** @type {Map<string, string>} This is what has been typed in each field, until the laptop has it too. */
const typed = new Map();
/** @type {Fetched<string>} */
const odds = new Fetched();
/** A form that nobody has touched follows the battle, and so its buttons may keep their words and change their meaning. */
let filledInAt = 0;

/**
 * @param {View} view
 * @param {Form} form
 * @param {(name: () => string | undefined, appRolls?: boolean) => void} press
 */
export function formScreen(view, form, press) {
  const controls = new Controls(view, form.title, press);
  // The choices that are still on their way must count, so the button is named only when its turn comes.
  const go = () => (link.view?.form?.title === form.title ? link.view.form.go?.name : undefined);
  const asksOdds = form.go && form.has_dice && form.touched;
  if (!asksOdds) {
    odds.forget();
  }
  const chances = asksOdds && odds.get("odds", { action: form.go?.name ?? "", at: view.overview.revision });
  if (!form.touched) {
    filledInAt = view.overview.revision;
  }
  return part(
    "div",
    { key: `form ${form.title}`, class: "form", "data-means": filledInAt },
    ...form.rows.map((row) => controls.row(row, form.missing)),
    part(
      "div",
      { key: "go", class: "go" },
      warnings(form.warnings),
      part("p", { class: "says" }, form.says, chances && part("b", {}, chances)),
      part(
        "div",
        { class: "buttons" },
        button(form.has_dice ? "My dice" : (form.go?.label ?? (form.missing ? `${form.missing}…` : "Go on")), () => (form.go || typed.size ? press(go) : showMissing()), {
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
  return control.look === "buttons";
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
      missing: row.controls.some((control) => control.key === missing),
      // Buttons that fill in a number share its line.
      "one-line": row.controls.map((control) => control.kind).sort().join() === "number,one" && row.controls.some(hasButtons),
    };
    return part(
      "div",
      { key: row.controls[0].key, class: Object.entries(looks).flatMap(([name, has]) => (has ? [name] : [])).join(" ") },
      ...row.controls.map((control) => this.control(control, row)),
      row.below && part("small", { key: "below", class: "below" }, row.below),
    );
  }

  /**
   * @param {Control} control
   * @param {Row} row
   */
  control(control, row) {
    const { key, label, text = "", look = "", tone = "" } = control;
    switch (control.kind) {
      case "one":
        return this.oneOf(control, row);
      case "some":
        return this.someOf(control);
      case "switch":
        return button(label, () => this.fill(control, text === "yes" ? "no" : "yes"), {
          key,
          class: "tick",
          "aria-pressed": text === "yes",
        });
      case "text":
      case "number":
        return this.field(control);
      case "note":
        return part(look === "heading" ? "h2" : "p", { key, class: `note ${look} ${tone}` }, text);
      case "item":
        return part("p", { key, class: "item" }, part("b", {}, label), text && part("small", { class: tone }, text));
      case "offer":
        return button(text || label, () => this.press(() => control.button), {
          key,
          class: `offer ${look}`,
          "aria-label": label,
          "data-means": control.button,
        });
    }
  }

  /**
   * @param {Control} control
   * @param {string} option
   */
  choose(control, option, on = true) {
    send({ do: "choose", form: this.form, control: control.key, option, on });
  }

  /**
   * @param {Control} control
   * @param {string} text
   */
  fill(control, text) {
    return send({ do: "fill", form: this.form, control: control.key, text });
  }

  /**
   * @param {Control} control
   * @param {Row} row
   */
  oneOf(control, row) {
    const options = control.options ?? [];
    const isChosen = (/** @type {Option} */ option) => control.chosen?.[0] === option.id;
    const hasUnits = options.some((option) => option.unit);
    const likely = options.filter((option) => !option.is_unlikely).slice(0, hasUnits ? MOST_CARDS : MOST_BUTTONS);
    const inView = control.look === "list" ? [] : options.filter((option) => likely.includes(option) || isChosen(option));
    const rest = options.filter((option) => !inView.includes(option));
    const choice = (/** @type {Option} */ option) =>
      part(
        "button",
        { key: option.id, type: "button", "aria-pressed": isChosen(option), onclick: () => this.choose(control, option.id) },
        ...this.optionParts(option),
      );
    const list = rest.length > 0 && this.list(control, rest, inView.length > 0);
    if (inView.length === 0) {
      return part("label", { key: control.key, class: "field" }, !row.boxed && part("span", {}, control.label), list);
    }
    return part(
      "div",
      { key: control.key, class: "group", role: "group", "aria-label": control.label },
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
   * @param {Control} control
   * @param {Option[]} options
   * @param {boolean} isTheRest
   */
  list(control, options, isTheRest) {
    return part(
      "select",
      {
        key: "list",
        "aria-label": isTheRest ? `${control.label}: others` : control.label,
        value: isTheRest ? "" : (control.chosen?.[0] ?? ""),
        onchange: (event) => valueOf(event) && this.choose(control, valueOf(event)),
      },
      isTheRest && part("option", { key: "others", value: "" }, "Others…"),
      ...options.map((option) => part("option", { key: option.id, value: option.id }, option.label)),
    );
  }

  /** @param {Control} control */
  someOf(control) {
    const options = control.options ?? [];
    const isBare = options.every((option) => !option.label);
    const box = (/** @type {Option} */ option) => {
      const isOn = control.chosen?.includes(option.id) ?? false;
      return button(option.label, () => this.choose(control, option.id, !isOn), {
        key: option.id,
        class: "tick",
        disabled: control.is_disabled,
        "aria-label": [option.name, option.label].filter(Boolean).join(": "),
        "aria-pressed": isOn,
      });
    };
    return part(
      "div",
      { key: control.key, class: isBare ? "bare" : "group", role: "group", "aria-label": control.label },
      !isBare && part("span", { "aria-hidden": true }, control.label),
      part("div", { class: "ticks" }, ...options.map(box)),
    );
  }

  /** @param {Control} control */
  field(control) {
    const name = `${this.form} ${control.key}`;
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
      { key: control.key, class: `field ${control.kind}` },
      part("span", {}, control.label),
      part("input", {
        value: typed.get(name) ?? control.text ?? "",
        placeholder: control.placeholder,
        // Some phones' number pads have no minus sign.
        inputmode: control.look === "unsigned" ? "decimal" : undefined,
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
