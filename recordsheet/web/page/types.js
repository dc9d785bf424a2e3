// What the laptop and the page send each other. `tests/helpers/page_types.py` writes this file.

/**
 * @typedef {object} View
 * @property {Overview} overview
 * @property {number} commands
 * @property {Array<Tab>} tabs
 * @property {Form | null} form
 * @property {string} waiting
 * @property {string} note
 * @property {string} back
 * @property {Button | null} next
 * @property {Array<Ready>} ready
 * @property {Array<Button>} reserves
 * @property {Array<Button>} give_up
 * @property {Array<UnderWay>} under_way
 */

/**
 * @typedef {object} Overview
 * @property {string} title
 * @property {string} role
 * @property {string} side
 * @property {boolean} may_act
 * @property {string} when
 * @property {number} turn
 * @property {string} prompt
 * @property {string} score
 * @property {Closing | null} closing
 * @property {boolean} is_over
 * @property {boolean} has_briefing
 * @property {EventNews} events
 * @property {number} revision
 * @property {number} taken_back
 * @property {Latest | null} latest
 * @property {string} besides
 * @property {boolean} besides_warns
 * @property {Undoable | null} undo
 * @property {Undoable | null} redo
 * @property {Array<Side>} sides
 * @property {string} trouble
 * @property {Card | null} [card]
 * @property {boolean} [is_thinking]
 * @property {string} [last_card]
 */

/**
 * @typedef {object} Closing
 * @property {string} headline
 * @property {string} why
 * @property {Array<SideAtTheEnd>} sides
 * @property {Array<string>} other_secrets
 * @property {Array<string>} teams
 */

/**
 * @typedef {object} SideAtTheEnd
 * @property {string} name
 * @property {string} score
 * @property {Array<string>} secrets
 */

/**
 * @typedef {object} EventNews
 * @property {Array<string>} now
 * @property {string} to_come
 */

/**
 * @typedef {object} Latest
 * @property {number} entry
 * @property {Result} result
 * @property {boolean} is_last
 */

/**
 * @typedef {object} Result
 * @property {string} headline
 * @property {string | null} [detail]
 * @property {Array<Thrown>} [dice]
 * @property {Array<string>} [sums]
 * @property {Array<string>} [on_the_table]
 * @property {"harm" | "kill" | "plain"} [weight]
 */

/**
 * @typedef {object} Thrown
 * @property {Array<Face>} faces
 * @property {string} outcome
 */

/**
 * @typedef {object} Face
 * @property {string} text
 * @property {string} [colour]
 * @property {string} [label]
 * @property {boolean} [hit]
 */

/**
 * @typedef {object} Undoable
 * @property {number} revision
 * @property {string} text
 * @property {boolean} [asks]
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {string} [team]
 * @property {number} colour
 * @property {string} score
 * @property {string} [lead]
 * @property {string} [secret_points]
 * @property {number | null} phones
 * @property {Array<Unit>} units
 * @property {string} [solo]
 */

/**
 * @typedef {object} Unit
 * @property {number} id
 * @property {string} name
 * @property {string} badge
 * @property {string} status
 * @property {Array<Trouble>} [troubles]
 * @property {boolean} [is_out]
 * @property {string} [figure]
 */

/**
 * @typedef {object} Trouble
 * @property {string} text
 * @property {"bad" | "plain" | "warning"} tone
 */

/**
 * @typedef {object} Card
 * @property {string} [name]
 * @property {string} whose
 * @property {string} model
 * @property {string} what
 * @property {Array<string>} [how]
 * @property {string} [why]
 * @property {Array<CardDetail>} [details]
 * @property {Array<CardLine>} [lines]
 * @property {string} [figure]
 * @property {CardKey | null} [go_on]
 * @property {Array<CardKey>} [others]
 */

/**
 * @typedef {object} CardDetail
 * @property {string} id
 * @property {string} label
 * @property {Array<string>} options
 * @property {number} usual
 */

/**
 * @typedef {object} CardLine
 * @property {string} label
 * @property {Array<CardKey>} keys
 * @property {Array<CardDetail>} [details]
 */

/**
 * @typedef {object} CardKey
 * @property {string} id
 * @property {string} label
 */

/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} title
 */

/**
 * @typedef {object} Form
 * @property {string} id
 * @property {string} title
 * @property {Array<Row>} rows
 * @property {Array<string>} warnings
 * @property {string} says
 * @property {Button | null} go
 * @property {string} missing
 * @property {boolean} has_dice
 * @property {boolean} touched
 */

/**
 * @typedef {object} Row
 * @property {Array<Control>} controls
 * @property {boolean} [boxed]
 * @property {string} [hint]
 * @property {string} [below]
 */

/** @typedef {OneOfControl | SomeOfControl | SwitchControl | TextControl | NumberControl | NoteControl | ItemControl | OfferControl} Control */

/**
 * @typedef {object} OneOfControl
 * @property {"OneOf"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {Array<Option>} [options]
 * @property {string | null} [value]
 * @property {"buttons" | "list" | "search"} [look]
 * @property {number} [columns]
 * @property {boolean} [captioned]
 * @property {boolean} [tab_stop]
 * @property {boolean} [passes_dice]
 * @property {boolean} [at_the_foot]
 * @property {string} [unknown]
 */

/**
 * @typedef {object} Option
 * @property {string} value
 * @property {string} label
 * @property {string} [name]
 * @property {number} [unit]
 * @property {boolean} [is_likely]
 * @property {number} [part]
 * @property {boolean} [is_numbered]
 */

/**
 * @typedef {object} SomeOfControl
 * @property {"SomeOf"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {Array<Option>} [options]
 * @property {Array<string>} [ticked]
 * @property {number} [columns]
 * @property {boolean} [captioned]
 * @property {string | null} [just_ticked]
 */

/**
 * @typedef {object} SwitchControl
 * @property {"Switch"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {boolean} [on]
 */

/**
 * @typedef {object} TextControl
 * @property {"Text"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {string} [text]
 * @property {string} [placeholder]
 * @property {boolean} [captioned]
 */

/**
 * @typedef {object} NumberControl
 * @property {"Number"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {string} [text]
 * @property {string} [placeholder]
 * @property {boolean} [captioned]
 * @property {number | null} [blank]
 * @property {boolean} [signed]
 */

/**
 * @typedef {object} NoteControl
 * @property {"Note"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {string} [text]
 * @property {"big" | "heading" | "plain" | "small"} [look]
 * @property {string} [tone]
 */

/**
 * @typedef {object} ItemControl
 * @property {"Item"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {string} [detail]
 * @property {string} [state]
 * @property {string} [tone]
 */

/**
 * @typedef {object} OfferControl
 * @property {"Offer"} kind
 * @property {string} id
 * @property {string} label
 * @property {number} [share]
 * @property {boolean} [shown]
 * @property {boolean} [enabled]
 * @property {Array<string>} [runs_on]
 * @property {string} [enters]
 * @property {never | null} [action]
 * @property {string} [text]
 * @property {string} [hint]
 * @property {string} [look]
 * @property {boolean} [stands_in]
 */

/**
 * @typedef {object} Button
 * @property {string} name
 * @property {string} label
 */

/**
 * @typedef {object} Ready
 * @property {string} text
 * @property {Button | null} button
 * @property {boolean} withdraws
 */

/**
 * @typedef {object} UnderWay
 * @property {number} id
 * @property {string} summary
 * @property {string} needs
 * @property {Array<Throw>} thrown
 * @property {Array<string>} warnings
 * @property {string} status
 * @property {Array<string>} waits_for
 * @property {Question | null} question
 * @property {boolean} is_ours
 * @property {boolean} can_cancel
 * @property {boolean} can_apply
 * @property {string} [back]
 * @property {boolean} [can_change]
 * @property {boolean} [opens]
 */

/**
 * @typedef {object} Throw
 * @property {Array<Face>} faces
 * @property {string} outcome
 */

/**
 * @typedef {object} Question
 * @property {string} name
 * @property {string} heading
 * @property {string} text
 * @property {Array<AskedDie>} [dice]
 * @property {Array<string>} [options]
 * @property {HowMany | null} [how_many]
 * @property {boolean} [can_go_back]
 */

/**
 * @typedef {object} AskedDie
 * @property {number} sides
 * @property {string} [label]
 * @property {string} [colour]
 * @property {Array<[number, string]>} [names]
 */

/**
 * @typedef {object} HowMany
 * @property {string} title
 * @property {number} most
 * @property {number} count
 */

/**
 * @typedef {object} Log
 * @property {Array<Entry>} entries
 * @property {Array<Passage>} story
 * @property {Array<string>} terms
 * @property {Array<Briefing>} briefings
 * @property {boolean} has_picture
 * @property {string} rules
 */

/**
 * @typedef {object} Entry
 * @property {number} number
 * @property {string} when
 * @property {string} text
 * @property {string} tone
 * @property {string} by
 * @property {Result | null} result
 */

/**
 * @typedef {object} Passage
 * @property {string} heading
 * @property {string} text
 */

/**
 * @typedef {object} Briefing
 * @property {string} side
 * @property {string} text
 * @property {Array<string>} objectives
 */

/**
 * @typedef {object} Sheet
 * @property {number} width
 * @property {number} height
 * @property {Array<Figure>} figures
 * @property {Array<Button>} buttons
 */

/**
 * @typedef {object} Figure
 * @property {string} key
 * @property {string} label
 * @property {string} text
 * @property {Array<string>} [choices]
 * @property {number} [cell]
 * @property {string} [letter]
 * @property {boolean} [can_mark]
 * @property {string} [heading]
 */

/**
 * @typedef {object} CampaignView
 * @property {string} role
 * @property {number} revision
 * @property {string} trouble
 * @property {League} league
 * @property {Force | null} force
 */

/**
 * @typedef {object} League
 * @property {string} title
 * @property {string} progress
 * @property {string} headline
 * @property {string} how
 * @property {Array<Rank>} ranks
 * @property {boolean} has_plot
 * @property {Array<Chapter>} chapters
 * @property {Array<Mention>} veterans
 * @property {Array<Mention>} dead
 * @property {number} more_dead
 */

/**
 * @typedef {object} Rank
 * @property {string} player
 * @property {number} won
 * @property {number} drawn
 * @property {number} lost
 * @property {number} byes
 * @property {string} objectives
 * @property {number} points
 */

/**
 * @typedef {object} Chapter
 * @property {string} title
 * @property {Array<[string, string]>} lines
 */

/**
 * @typedef {object} Mention
 * @property {string} name
 * @property {string} player
 * @property {string} text
 */

/**
 * @typedef {object} Force
 * @property {string} title
 * @property {string} funds
 * @property {boolean} is_overspent
 * @property {string} price
 * @property {string} next_battle
 * @property {Array<string>} warnings
 * @property {Array<Veteran>} units
 * @property {Array<Offer>} salvage
 * @property {Array<Account>} accounts
 * @property {LastPurchase | null} last_purchase
 */

/**
 * @typedef {object} Veteran
 * @property {number} id
 * @property {string} name
 * @property {string} record
 * @property {Array<Trouble>} troubles
 * @property {string} price
 * @property {string} stamp
 * @property {boolean} has_figure
 * @property {Array<string>} battles
 * @property {Array<Offer>} jobs
 * @property {Array<Learner>} learners
 */

/**
 * @typedef {object} Offer
 * @property {string} key
 * @property {string} name
 * @property {number} cost
 * @property {string} price
 * @property {string} working
 * @property {string} warning
 * @property {string} go
 */

/**
 * @typedef {object} Learner
 * @property {string} name
 * @property {string} experience
 * @property {boolean} can_afford
 * @property {Array<Offer>} advances
 */

/**
 * @typedef {object} Account
 * @property {string} text
 * @property {string} amount
 * @property {string} working
 * @property {string} balance
 */

/**
 * @typedef {object} LastPurchase
 * @property {number} entry
 * @property {string} text
 */

/** @typedef {ShowCommand | ChooseCommand | FillCommand | AnswerCommand | RollCommand | CountCommand | BackCommand | PressCommand | WithdrawCommand | ApplyCommand | CancelCommand | UndoCommand | RedoCommand | MarkCommand | SoloCommand} Command */

/**
 * @typedef {object} ShowCommand
 * @property {"show"} do
 * @property {string} form
 */

/**
 * @typedef {object} ChooseCommand
 * @property {"choose"} do
 * @property {string} form
 * @property {string} control
 * @property {string} option
 * @property {boolean} [on]
 * @property {number | null} [turn]
 */

/**
 * @typedef {object} FillCommand
 * @property {"fill"} do
 * @property {string} form
 * @property {string} control
 * @property {string} text
 * @property {number | null} [turn]
 */

/**
 * @typedef {object} AnswerCommand
 * @property {"answer"} do
 * @property {string} question
 * @property {Array<number>} values
 */

/**
 * @typedef {object} RollCommand
 * @property {"roll"} do
 * @property {string} question
 * @property {Array<number>} [values]
 * @property {number | null} [tens]
 */

/**
 * @typedef {object} CountCommand
 * @property {"count"} do
 * @property {string} question
 * @property {number} count
 */

/**
 * @typedef {object} BackCommand
 * @property {"back"} do
 * @property {string} question
 */

/**
 * @typedef {object} PressCommand
 * @property {"press"} do
 * @property {string} button
 * @property {boolean} [app_rolls]
 */

/**
 * @typedef {object} WithdrawCommand
 * @property {"withdraw"} do
 * @property {string} button
 */

/**
 * @typedef {object} ApplyCommand
 * @property {"apply"} do
 * @property {number} pending
 */

/**
 * @typedef {object} CancelCommand
 * @property {"cancel"} do
 * @property {number} pending
 */

/**
 * @typedef {object} UndoCommand
 * @property {"undo"} do
 * @property {number} revision
 */

/**
 * @typedef {object} RedoCommand
 * @property {"redo"} do
 * @property {number} revision
 */

/**
 * @typedef {object} MarkCommand
 * @property {"mark"} do
 * @property {number} unit
 * @property {string} field
 * @property {string} text
 * @property {string} was
 */

/**
 * @typedef {object} SoloCommand
 * @property {"solo"} do
 * @property {string} card
 * @property {string} key
 * @property {Array<[string, number]>} [details]
 * @property {string} [typed]
 */

/** @typedef {BuyCommand | RefundCommand} Spending */

/**
 * @typedef {object} BuyCommand
 * @property {"buy"} do
 * @property {string} offer
 * @property {number} cost
 * @property {string} warning
 */

/**
 * @typedef {object} RefundCommand
 * @property {"refund"} do
 * @property {number} entry
 */

export {};
