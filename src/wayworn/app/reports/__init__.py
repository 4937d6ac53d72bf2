"""A table put into words for people: the story, the printed page and `wayworn show`."""
