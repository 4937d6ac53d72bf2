"""The changes that every game shares. A game's own are in its folder."""
