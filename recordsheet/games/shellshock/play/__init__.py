"""Shellshock at the table."""
