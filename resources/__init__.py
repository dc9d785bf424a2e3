"""Designs, stores, scripts and the icon: data, not code."""
