"""The library, the designer and the building of forces."""
