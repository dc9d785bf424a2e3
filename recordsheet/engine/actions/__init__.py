"""How an action is played, and the actions that every game has."""
