"""This package holds Shellshock's rules."""
