"""The side panel, where actions are chosen, rolled and corrected."""
