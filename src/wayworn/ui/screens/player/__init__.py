"""The party, and each character's sheet."""
