"""The figures on an Ultracombat sheet, and what typing over each does."""
