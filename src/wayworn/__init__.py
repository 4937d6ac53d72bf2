"""An offline fatigue tracker for tabletop role-playing groups."""
