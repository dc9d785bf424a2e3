"""A campaign: its players, battles, funds and standings."""
