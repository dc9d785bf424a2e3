"""Sharing the battle with the phones around the table."""
