"""Ultracombat's advice to the solo opponent."""

from recordsheet.games.ultracombat.solo.advice import Ultracombat

SOLO = Ultracombat()
