"""The game in progress, which every desk sends its commands to."""
