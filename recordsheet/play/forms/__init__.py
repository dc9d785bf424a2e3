"""Forms with no widgets: their controls, and the advisors that fill them in."""
