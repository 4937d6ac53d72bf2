"""Builds the installable web app."""
