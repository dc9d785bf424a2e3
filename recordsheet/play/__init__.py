"""The game in progress, free of Qt. The window, the guide and the tests are all its clients."""
