"""A campaign on paper: its standings and its story so far."""
