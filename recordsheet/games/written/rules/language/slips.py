"""Says what to write instead of a line that makes no sense."""

import re

from recordsheet.games.written.rules.language.mistakes import MEASURE, Mistake, as_plain_number
from recordsheet.text.toml import STRING_OR_COMMENT
from recordsheet.text.words import nearest, quoted

_FORMS = {
    "roll": "A roll is written like this: roll hits = 3d6 + 1, count die >= 4",
    "mark": "Write it like this: mark 2 on target.armor then target.hull",
    "clear": "Write it like this: clear 2 on unit.heat",
    "if": "Write it like this: if hits > 2:",
    "elif": "Write it like this: elif hits > 2:",
    "else": "Write else: alone, or elif with a condition.",
    "for": "Write it like this: for gun in unit.guns:",
    "repeat": "Write it like this: repeat hits:",
    "choose": 'Write it like this: choose part from target.parts, or: choose plan from ["hold", "run"]',
    "say": 'Put all of the words in quotes, like this: say "{unit} hits for {damage}"',
    "warn": 'Put all of the words in quotes, like this: warn "{unit} is out of range"',
    "stop": "Write stop alone on its line.",
}
_STARTS = "A line names a value, as in needs = 7, or begins with " + ", ".join(list(_FORMS)[:-1]) + " or stop."
_TESTS = r"(?:^(?:if|elif)\b|\bif\b|\bcount\b)"
_CLAUSE = r",\s*(?P<w>(count|reroll|again)\s+(?:(?:if|on|any|all|the)\s+)?"
_CLAUSE_END = r")\s*(?:,|$|as\b)"
_FACE = r"([0-9]+)(?:['’]?s)?"
_SLIPS = [
    (re.compile(pattern, re.IGNORECASE), advice)
    for pattern, advice in [
        (
            r"^(?P<w>roll|mark|clear|repeat|choose|say|warn|stop)\s*=(?!=)",
            "{w} is a word of the rules, so choose another name.",
        ),
        (r"^(?P<w>else\s*if|elsif)\b", "Write elif in place of {w}."),
        (r"^(?P<w>otherwise)\b", "Write else: in place of {w}."),
        (r"^(?P<w>end\s*(?:if|for|repeat)?|done)$", "Take out {w}. A block ends where its lines stop being indented."),
        (r"^(?P<w>while|until|loop)\b", "There is no {w}. Write repeat 3: or for gun in unit.guns: instead."),
        (r"^(?P<w>let|set|var)\s+[\w.]+\s*(?:=|to\b)", "Leave out {w}, and write it like this: needs = 7"),
        (r"^for\s+(?P<w>each|every)\s+\w+\s+in\b", "Leave out {w}, as in: for gun in unit.guns:"),
        (r"^repeat\b.*\b(?P<w>times)\s*:?$", "Leave out {w}, as in: repeat 3:"),
        (
            r"^(?:if|elif)\b.*\b(?P<w>then)\b",
            "Write a colon in place of {w}, and indent what follows on the next line.",
        ),
        (r"^target\s+(?P<w>roll|choose)\b", "Write target {0}s in place of {w}."),
        (r"^(?P<w>roll|choose)s\b", "Write {0} alone, or target {0}s for the other side."),
        (r"(?<![^\W\d])(?P<w>d\s+([0-9]+))\b", "Write d{1} with no space, in place of {w}."),
        (r"(?P<w>\bd%)", "Write d100 in place of {w}."),
        (r"(?P<w>=>)", "Write >= in place of {w}."),
        (r"(?P<w>=<)", "Write <= in place of {w}."),
        (r"(?P<w><>|=/=|\bis\s+not\b)", "Write != in place of {w}."),
        (r"(?P<w>={3,}|\bis\b|\bequals\b)", "Write == in place of {w}."),
        (r"(?P<w>&+)", "Write and in place of {w}."),
        (r"(?P<w>\|+)", "Write or in place of {w}."),
        (r"(?P<w>!)(?!=)", "Write not in place of {w}."),
        (
            r"(?P<w>\*\*|\^|%|//)",
            "There is no {w}. A formula has + - * and /, with down(a / b) and remainder(a, b) for whole numbers.",
        ),
        (r"(?P<w>;)", "Take out {w}, and put each statement on a line of its own."),
        (_TESTS + r".*?(?<![=!<>])(?P<w>=)(?!=)(?<!:=)", "Write == to compare two things. A single {w} sets a value."),
        (r"^[\w.]+\s*(?P<w>==|:=|:)(?<!else:)", "Write a single = in place of {w} to set a value."),
        (r"\bcount\s+(?P<w>([\w.]+)\+)\s*(?:,|$|as\b)", "Write die >= {1} in place of {w}."),
        *(
            (
                _CLAUSE.replace("count|reroll|again", verbs) + faces + _CLAUSE_END,
                f"Write {form} {test} in place of {{w}}.",
            )
            for verbs, form in (("count", "count"), ("reroll|again", "{1} if"))
            for faces, test in (
                (_FACE, "die == {2}"),
                (r"([0-9]+)\+", "die >= {2}"),
                (rf"{_FACE}\s+(?:and|or)\s+{_FACE}", "die in [{2}, {3}]"),
                (r"([<>]=?|[=!]=)\s*([\w.]+)", "die {2} {3}"),
            )
        ),
        (
            r"^(?!.*\b(?:if|elif|count)\b)[^<>]*=\s*(?P<w>([0-9]+)\+)$",
            "Write {1} in place of {w}. Compare with >= later.",
        ),
        (r"[<>=]=?\s*(?P<w>([0-9]+)\+)\s*(?:[,:]|$)", "Write >= {1} in place of {w}."),
        (
            r"^(?!(?:\w+\s+)?rolls?\b).*?\b(?P<w>[0-9]*d[0-9]+)\b",
            "Dice need a line of their own. Write roll result = {0} first, and then use result.",
        ),
        (r"^(?:\w+\s+)?rolls?\s+(?P<w>[0-9]*d[0-9]+)\b(?!\s*=)", "A roll needs a name, as in: roll result = {0}"),
        (r"[\w)]\s+(?P<w>x)\s+[\w(]", "Write * in place of {w} to multiply."),
        (r"\b(?P<w>([0-9]+)x([0-9]+))\b", "Write {1} * {2} in place of {w}."),
        (r"\b(?P<w>([0-9]+)x)\b", "Write {1} * in place of {w} to multiply, as in {1} * hits."),
        (r"(?<![\w.])(?P<w>([0-9]+)(?!d[0-9(])([^\W\d]\w*|\())", "Write {1} * {2} in place of {w}."),
        (
            r"\b(?P<w>(unit|target)(?:['’]s)?\s+(?!rolls|chooses|if|and|or|else)([^\W\d]\w*))",
            "Write {1}.{2} in place of {w}.",
        ),
        (r",\s*(?P<w>reroll|again)\b(?!\s+if\b)", "Say which dice, as in: {0} if die == 6"),
        (r",\s*(?P<w>keep|drop|best|worst)\b", "Write highest 2 or lowest 1 in place of {w}."),
        (r"d[0-9]+\s+(?P<w>reroll|again|highest|lowest|count)\b", "Put a comma before {w}."),
        (
            r"d[0-9]+\s*(?P<w>[*/])",
            "A roll can only be added to or taken from. Name it first, and use {w} on the next line.",
        ),
        (
            r"^(?:\w+\s+)?rolls?\s+\w+\s*=\s*(?P<w>[^,(]+[-+*/][^,(]*?)\s+d[0-9]+",
            "Put the number of dice in brackets: ({0})",
        ),
        (r"(?P<w>([\w.]+\s*[<>]=?\s*([\w.]+))\s*([<>]=?\s*[\w.]+))", "Compare two things at a time: {1} and {2} {3}"),
    ]
]
_MEASURED = rf"(?<![\w.])(?P<w>[0-9]+(?:\.[0-9]+)?(?:%(?!\s*[\w(])|(?! in\s*[\[(]){MEASURE}))"
_OPENS, _ENDS = r"(?:^|[=,\[{])\s*+", r"(?=\s*(?:[],}#]|$))"
_BARE_VALUE = re.compile(
    "|".join(
        [
            rf"{_OPENS}(?P<number>-?[0-9]+(?:\.[0-9]+)?(?:[+%]|{MEASURE})){_ENDS}",
            rf"{_OPENS}(?P<dice>[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+)?){_ENDS}",
            rf"{_OPENS}(?P<word>-{_ENDS}|[0-9.]+ ?: ?[0-9.]+\+?(?![0-9:]))",
            rf"=\s*+(?P<switch>yes|no|on|off){_ENDS}",
            r'(?P<inches>"[^"=,]*[0-9]"")(?!")',
            STRING_OR_COMMENT.pattern,  # This steps over what is in quotes.
        ]
    ),
    re.IGNORECASE,
)
_WORDS_OR_COMMENT = re.compile(r'["“„”][^"“”]*["“”]|(?<!\w)[\'‘][^\'‘’]*[\'’]|#.*')


def code_in(text: str) -> str:
    """Give a line without its comment, and with its quoted words blanked out."""
    return _WORDS_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_" * len(found[0]), text).rstrip()


def slip_in_a_value(line: str) -> tuple[str, str] | None:
    """Find a value in a line of TOML that is written as a rule book has it. Give its words and the advice."""
    for found in _BARE_VALUE.finditer(line):
        if words := found["number"]:
            return words, as_plain_number(words)
        if words := found["switch"]:
            return words, f"Write {'true' if words.lower() in ('yes', 'on') else 'false'} in place of {quoted(words)}."
        if words := found["inches"]:
            return words, f"Leave out the inch mark: {words[:-1]}"
        if words := found["dice"]:
            return words, "Only the rules throw dice. Give a number here, and roll that many: roll hits = unit.shots d6"
        if words := found["word"]:
            return words, f"Put {quoted(words)} in quotes."
    return None


def slip_in(text: str, position: int, line: int, *, is_statement: bool) -> Mistake:
    """Explain a line that made sense only as far as a position."""
    code = code_in(text)
    first = re.match(r"(?i)(?:target\s+(?=rolls|chooses))?(\w*)", code) if is_statement else None
    verb = first[1].lower() if first else ""
    verb = verb.removesuffix("s") if verb in ("rolls", "chooses") else verb
    opens = verb in ("if", "elif", "else", "for", "repeat")
    # An inch mark would pass for a quote, so this looks at the line itself.
    for piece in re.finditer(f"(?i){_MEASURED}|{_WORDS_OR_COMMENT.pattern}", text):
        if piece["w"] and verb not in ("say", "warn"):
            return Mistake(line, piece["w"], as_plain_number(piece["w"]))
    if quote := re.search(r'["“„”]', code):
        return Mistake(line, text[quote.start() :], "These words have no closing quote. Add one at their end.")
    if verb in ("say", "warn") and not re.match(r"\w+\s*=", code):
        return Mistake(line, text, _FORMS[verb])
    if opens and (after := re.match(r"[^:]*:\s*(\S.*)", code)) and position == after.start(1):
        words = text[position : len(code)]
        return Mistake(line, words, f"Put {quoted(words)} on the next line, and indent it.")
    for pattern, advice in _SLIPS:
        if found := pattern.search(code if is_statement else f"if {code}"):
            return Mistake(line, found["w"], advice.format(*found.groups(), w=quoted(found["w"])))
    for opening, closing in ("()", "[]"):
        if code.count(opening) > code.count(closing):
            return Mistake(line, opening, f"A {opening} is never closed. Add the missing {closing}.")
        if code.count(opening) < code.count(closing):
            return Mistake(line, closing, f"A {closing} closes nothing. Take it out, or add the missing {opening}.")
    if position >= len(code) and opens and re.search(r"[\w)\]]$", code):
        return Mistake(line, text, f"This line needs a colon at its end: {text[: len(code)]}:")
    form = _FORMS.get(verb, "")
    if is_statement and not form and "=" not in code[:position]:
        near = nearest(verb, _FORMS)
        if near and "." not in code.partition(" ")[0]:
            return Mistake(line, text[: len(verb)], f"Write {near} in place of {quoted(text[: len(verb)])}.")
        if "=" in code:
            return Mistake(line, text.partition("=")[0].strip(), "A name is one word. Join its parts with _.")
        return Mistake(line, text, f"{quoted(text)} does nothing. {_STARTS}")
    form = form or "A formula is written like this: 7 + unit.skill * 2"
    if position >= len(code):
        return Mistake(line, text, f"Something is missing at the end of {quoted(text)}. {form}")
    words = re.split(r"(?<=\w)\b|\s", text[position:], maxsplit=1)[0]
    return Mistake(line, words, f"{quoted(words)} does not belong here. {form}")
