"""What the rules may ask of the players, and how their answers are read."""
