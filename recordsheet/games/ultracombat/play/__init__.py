"""Ultracombat at the table."""
