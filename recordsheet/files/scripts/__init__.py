"""Scripts, and the forces and scenarios that are scripts with no steps."""
