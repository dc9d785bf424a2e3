"""Shellshock's rules."""
