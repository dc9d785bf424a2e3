"""Playing against Recordsheet: setting up, the card that it shows, and handing sides over."""
