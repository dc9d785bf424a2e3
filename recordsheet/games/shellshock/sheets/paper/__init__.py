"""The sheet that prints. It leaves to a pencil whatever changes in play."""
