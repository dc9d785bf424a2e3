"""A record sheet on the screen, and typing over its figures."""
