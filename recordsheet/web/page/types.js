// What the laptop sends. These follow `web/table/views.py`, which leaves out a field that has its default.

/**
 * @typedef {{name: string, label: string}} Button
 * @typedef {{id: string, label: string, name?: string, unit?: number, is_unlikely?: boolean}} Option
 * @typedef {{text: string, colour?: string}} Face
 * @typedef {{faces: Face[], outcome: string}} Thrown
 * @typedef {{headline: string, detail?: string, dice?: Thrown[], on_the_table?: string[], weight?: string}} Result
 * @typedef {{sides: number, label?: string, colour?: string, names?: [number, string][]}} Die
 * @typedef {{controls: Control[], boxed?: boolean, below?: string}} Row
 * @typedef {{name: string, colour: number, score: string, phones: number, units: Unit[]}} Side
 * @typedef {{side: string, text: string, objectives: string[]}} Briefing
 * @typedef {{number: number, when: string, text: string, tone: string, by: string, result: Result | null}} Entry
 * @typedef {{entries: Entry[], terms: string[], briefings: Briefing[], has_picture: boolean}} Log
 * @typedef {{width: number, height: number, figures: Figure[], buttons: Button[]}} Sheet
 * @typedef {{do: string} & Record<string, unknown>} Command
 */

/**
 * @typedef {object} Control
 * @property {"one" | "some" | "switch" | "text" | "number" | "note" | "item" | "offer"} kind
 * @property {string} key
 * @property {string} label
 * @property {string} [look]
 * @property {string} [tone]
 * @property {string} [text]
 * @property {string} [placeholder]
 * @property {Option[]} [options]
 * @property {string[]} [chosen]
 * @property {string} [button]
 * @property {boolean} [is_disabled]
 */

/**
 * @typedef {object} Form
 * @property {string} title
 * @property {Row[]} rows
 * @property {string[]} warnings
 * @property {string} says
 * @property {Button | null} go
 * @property {string} missing
 * @property {boolean} has_dice
 * @property {boolean} touched
 */

/**
 * @typedef {object} Question
 * @property {string} name
 * @property {string} heading
 * @property {string} text
 * @property {Die[]} [dice]
 * @property {string[]} [options]
 * @property {{title: string, most: number, count: number}} [how_many]
 * @property {boolean} [can_go_back]
 */

/**
 * @typedef {object} UnderWay
 * @property {number} id
 * @property {string} summary
 * @property {string} needs
 * @property {Thrown[]} thrown
 * @property {string[]} warnings
 * @property {string} status
 * @property {string[]} waits_for
 * @property {Question | null} question
 * @property {boolean} is_ours
 * @property {boolean} can_cancel
 * @property {boolean} can_apply
 * @property {boolean} [opens]
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {string} name
 * @property {string} badge
 * @property {string} status
 * @property {{text: string, tone: string}[]} [troubles]
 * @property {boolean} [is_out]
 * @property {string} [figure]
 */

/**
 * @typedef {object} Figure
 * @property {string} key
 * @property {string} label
 * @property {string} text
 * @property {string[]} [choices]
 * @property {number} [cell]
 * @property {string} [letter]
 * @property {boolean} [can_mark]
 */

/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string} role
 * @property {string} side
 * @property {boolean} may_act
 * @property {string} when
 * @property {string} prompt
 * @property {boolean} is_over
 * @property {boolean} has_briefing
 * @property {number} revision
 * @property {number} taken_back
 * @property {{entry: number, result: Result, is_last: boolean} | null} latest
 * @property {string} besides
 * @property {boolean} besides_warns
 * @property {{revision: number, text: string, asks?: boolean} | null} undo
 * @property {Side[]} sides
 * @property {string} trouble
 */

/**
 * @typedef {object} View
 * @property {Overview} overview
 * @property {string[]} tabs
 * @property {Form | null} form
 * @property {string} waiting
 * @property {Button | null} next
 * @property {Button[]} reserves
 * @property {UnderWay[]} under_way
 */

export {};
