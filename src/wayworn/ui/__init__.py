"""The screens, in Flet: a module per screen, shared widgets and the theme."""
