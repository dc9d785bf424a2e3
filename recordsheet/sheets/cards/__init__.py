"""Cards that lay themselves out, for games whose sheets nobody has drawn."""
