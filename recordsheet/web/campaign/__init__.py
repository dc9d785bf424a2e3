"""A campaign on phones: each player's own force and funds, and the standings."""
