"""Ultracombat, a game of squads."""
