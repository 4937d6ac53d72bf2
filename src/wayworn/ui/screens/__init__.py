"""A module per screen. Each is a function that draws the app as it stands."""
