"""Ultracombat's rules."""
