"""Packs, the shop and the pantry."""
