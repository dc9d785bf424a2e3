"""The exact odds of an action, from playing its rules for all the cases at once."""
