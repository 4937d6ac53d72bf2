"""What every game shares: pure functions over frozen values. Time and dice are passed in."""
