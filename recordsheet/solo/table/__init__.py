"""The opponent as the players meet it: its cards, and its force in a campaign."""
