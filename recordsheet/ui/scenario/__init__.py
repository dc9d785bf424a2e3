"""The editor in which a scenario is written."""
