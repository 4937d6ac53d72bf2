"""Dice that always fall one way."""


def ones(sides):
    """Every light and spell burns down."""
    return 1


def highest(sides):
    """None does."""
    return sides
