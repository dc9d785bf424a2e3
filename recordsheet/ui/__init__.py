"""The window, with a sub-package per game."""
