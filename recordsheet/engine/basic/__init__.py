"""The default rules for a game that gives only its unit, its actions and its sheet."""
