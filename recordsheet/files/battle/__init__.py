"""The .battle file: saving it, opening it and upgrading it."""
