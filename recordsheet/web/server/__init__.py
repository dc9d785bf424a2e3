"""The server, which runs on a thread of its own and never touches the battle itself."""
