"""Page layout and painting, for the screen, PDF and printer alike, with a sub-package per game."""
