"""What a battle is at one moment: its units, its scenario and its score, and who may see what."""
