"""Sleepless on the screens."""
