"""TOML, the .battle file and the library, with a sub-package per game."""
