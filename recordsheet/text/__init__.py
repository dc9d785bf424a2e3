"""Words and numbers as players type and read them, and the errors that they are shown."""
