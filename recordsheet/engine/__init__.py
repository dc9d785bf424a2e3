"""This package holds what every game shares: dice, requests, entries, history, and the interface that a game provides."""
