"""Desperation on the screens."""
