"""The phones: what they are shown and may do, the server that reaches them, and their page."""
