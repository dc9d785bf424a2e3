"""The figures on a Shellshock sheet, and what typing over each does."""
