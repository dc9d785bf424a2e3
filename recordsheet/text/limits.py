"""The bounds on what may be typed or stored.

As types, they guard files, the sheet and saved battles alike.
"""

from typing import Annotated

from msgspec import Meta

MOST_UNITS = 5_000
MOST_STEPS = 200_000
MOST_ROWS = 200
LARGEST_FIGURE = 1_000_000

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Label = Annotated[str, Meta(max_length=200)]
Date = Annotated[str, Meta(max_length=200, extra={"date": True})]
"""Any text, or a date written as TOML's own."""
Prose = Annotated[str, Meta(max_length=2_000)]
Words = Annotated[str, Meta(min_length=1, max_length=2_000)]
"""Prose that may not be blank."""
Briefing = Annotated[str, Meta(max_length=20_000, extra={"lines": True})]
"""Unlike other text, this keeps its line breaks."""
Turn = Annotated[int, Meta(ge=1, le=1_000)]
Amount = Annotated[int, Meta(ge=0, le=LARGEST_FIGURE)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST_FIGURE)]
Budget = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Small = Annotated[int, Meta(ge=0, le=1_000)]
Count = Annotated[int, Meta(ge=0, le=100)]
Modifier = Annotated[int, Meta(ge=-1_000, le=1_000)]
Inches = Annotated[float, Meta(ge=0, le=10_000)]

MANY = Meta(max_length=MOST_UNITS)
ROWS = Meta(max_length=MOST_ROWS)
