"""The after-action report on paper."""
