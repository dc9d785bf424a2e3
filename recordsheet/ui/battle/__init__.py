"""One open battle in the window, with its turn bar, roster and log."""
