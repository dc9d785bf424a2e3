"""The controls, layouts and colours that every part of the window uses."""
