"""The grammar of a formula and of one line of rules. Only this module loads lark.

Each line is parsed by itself, so that one mistake hides no other, and an edit parses only the line that changed.
"""

from functools import lru_cache

from lark import Lark, Token, Tree, UnexpectedInput, UnexpectedToken
from lark.indenter import DedentError, Indenter

KEYWORDS = (
    "again and as choose chooses clear count elif else false for from highest if in lowest mark not on or repeat "
    "reroll roll rolls say stop then true warn"
)
_GRAMMAR = r"""
?statement: primary "=" formula -> assign
    | primary ADD "=" formula -> adjust
    | _ROLL NAME "=" dice clauses -> roll
    | NAME _ROLLS NAME "=" dice clauses -> roll
    | _MARK formula _ON primary (_THEN primary)* -> mark
    | _CLEAR formula _ON primary (_THEN primary)* -> clear
    | _IF formula ":" -> if
    | _ELIF formula ":" -> elif
    | _ELSE ":" -> else
    | _FOR NAME _IN formula ":" -> for
    | _REPEAT formula ":" -> repeat
    | _CHOOSE NAME _FROM offer -> choose
    | NAME _CHOOSES NAME _FROM offer -> choose
    | _SAY SAID -> say
    | _WARN SAID -> warn
    | _STOP -> stop

?offer: formula
    | either _IF either -> some_rows
    | "[" option ("," option)* "]" -> options
?option: NUMBER -> number | WORDS -> words

dice: primary die? (ADD product)*
die: NAME ("(" formula ")")?
clauses: ("," clause)*
clause: _REROLL _IF formula -> reroll
    | _AGAIN _IF formula -> again
    | _HIGHEST formula -> highest
    | _LOWEST formula -> lowest
    | _COUNT formula (_AS NAME)? -> count

?formula: either | either _IF either _ELSE formula -> conditional
?either: both | either _OR both -> or
?both: denial | both _AND denial -> and
?denial: comparison | _NOT denial -> not
?comparison: sum | sum COMPARE sum -> binary | sum _IN "[" sum ("," sum)* "]" -> among
?sum: product | sum ADD product -> binary
?product: signed | product TIMES signed -> binary
?signed: primary | ADD signed -> sign
?primary: NUMBER -> number
    | WORDS -> words
    | _TRUE -> true
    | _FALSE -> false
    | NAME -> name
    | primary "." NAME -> member
    | primary "[" formula "]" -> row
    | NAME "(" formula ("," formula)* ")" -> call
    | NAME "(" formula _FOR NAME _IN primary (_IF either)? ")" -> through
    | "(" formula ")"

NAME: /[^\W\d]\w*/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
WORDS: /"[^"]*"|["“„”][^"“”]*["“”]|['‘’][^'‘’]*['‘’]/
SAID: /["“„”'‘].*?["“”'’](?=\s*(#.*)?$)/
ADD: /[-+−–—]/
TIMES: /[*\/×÷]/
COMPARE: /[=!<>]=|[<>≤≥≠]/
%ignore /[\s\u200b]+/
%ignore /#.*/
""" + "".join(f"_{word.upper()}.2: /{word}\\b/i\n" for word in KEYWORDS.split())

_PARSER = Lark(_GRAMMAR, parser="lalr", start=["statement", "formula"], propagate_positions=True)


@lru_cache(maxsize=4_096)
def parse(text: str, start: str) -> Tree[Token] | int:
    """Give the tree of a "statement" or a "formula", or else the position at which it stops making sense."""
    try:
        return _PARSER.parse(text, start)
    except UnexpectedInput as error:
        ends_early = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        return len(text) if ends_early else error.pos_in_stream or 0


class Margins(Indenter):
    """Follows the indentation from one line to the next."""

    NL_type = "LINE"
    OPEN_PAREN_types = []
    CLOSE_PAREN_types = []
    INDENT_type = "INDENT"
    DEDENT_type = "DEDENT"
    tab_len = 4

    def step(self, margin: str) -> tuple[int, bool]:
        """Give the levels by which a line goes in or, if negative, out, and whether it lines up with one above."""
        before = len(self.indent_level)
        try:
            list(self.handle_NL(Token(self.NL_type, "\n" + margin)))
        except DedentError:
            list(self.handle_NL(Token(self.NL_type, "\n" + margin)))  # Its neighbours are not wrong all over again.
            return len(self.indent_level) - before, False
        return len(self.indent_level) - before, True
