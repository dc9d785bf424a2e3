"""This package holds Ultracombat's rules."""
