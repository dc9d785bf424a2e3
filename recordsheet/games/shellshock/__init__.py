"""Shellshock, a game of armored vehicles."""
