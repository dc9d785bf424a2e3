"""What every game shares: dice, requests, entries, history, and a game's interface."""
