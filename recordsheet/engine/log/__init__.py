"""A battle as a list of entries, with Undo and corrections."""
