"""The language of a game file. `reader.read_game` turns its text into a `definition.Definition`."""
