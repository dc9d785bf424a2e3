"""The editor for game files, and what the window does with them."""
