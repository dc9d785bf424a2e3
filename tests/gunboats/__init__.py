"""Gunboats has every kind of figure and field that the defaults serve."""
