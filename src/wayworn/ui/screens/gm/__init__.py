"""Running the table: the clock, the pot, camp and the forecast."""
