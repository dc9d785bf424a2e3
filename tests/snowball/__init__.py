"""Snowball is the smallest whole game, and the example to follow when adding one."""
