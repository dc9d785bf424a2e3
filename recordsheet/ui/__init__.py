"""The window. Its widgets draw a view and send commands, and hold no rule."""
