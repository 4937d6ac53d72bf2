"""Ladder on the screens."""
