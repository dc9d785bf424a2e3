"""A record sheet and referee for tabletop wargames. No Python name in this package is public."""

__version__ = "1.0.0"
