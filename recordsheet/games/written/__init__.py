"""Games that players write in one file."""
