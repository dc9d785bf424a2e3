"""The rules of a written game."""
