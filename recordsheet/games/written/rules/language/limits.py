"""The limits that make a stranger's game file safe to open and to play."""

MOST_CHARACTERS = 500_000
LONGEST_RULES = 100_000
"""In characters, for all the rules and formulas of a file together."""
LONGEST_LINE = 1_000
"""In characters, for a formula or one line of rules."""
DEEPEST_BLOCK = 20
MOST_BRANCHES = 50
"""The `elif` and `else` lines after an `if`, with those of the blocks around it."""
DEEPEST_FORMULA = 50
"""Brackets, signs and the formulas of the sheet that a formula names all count."""
MOST_FIGURES = 200
MOST_NAMES = 500
"""That one action's rules give to values."""
MOST_ROWS = 200
"""In a unit's list."""
MOST_TABLE_ROWS = 1_000
MOST_FACES = 1_000
MOST_DICE = 1_000
"""In one roll, with those that `again` adds."""
LARGEST_NUMBER = 1_000_000_000
FINEST_FRACTION = 10**18
LONGEST_TRACK = 1_000
LONGEST_TEXT = 2_000
MOST_STATEMENTS = 10_000
"""Played in one action."""
MOST_WORK = 250_000
"""The steps in working out a figure, or all the formulas of one action."""
MOST_MISTAKES = 100
"""No more than these are listed."""
MOST_ACTION_DICE = 10_000
MOST_ODDS_WORK = 1_000_000
"""The steps in working out one action's odds."""
