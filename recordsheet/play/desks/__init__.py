"""A desk is one client's place at the table, and its view is all that the client is shown."""
