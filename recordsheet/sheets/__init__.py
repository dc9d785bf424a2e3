"""Lays out pages and paints them, for the screen, PDF and printer alike."""
