"""A campaign's home in the window."""
