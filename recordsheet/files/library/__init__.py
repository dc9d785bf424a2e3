"""The designs, parts and house rules that a player keeps."""
