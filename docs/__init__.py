"""The manual, which is packaged so that F1 works offline."""
