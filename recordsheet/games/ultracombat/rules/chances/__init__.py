"""Ultracombat's exact odds, and what is worked out from them."""
