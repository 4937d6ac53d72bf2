"""Vigil on the screens."""
