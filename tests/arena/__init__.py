"""A table on which the solo opponent is measured against two plain players. docs/simulation.md states the method."""
