"""A device's tables as records in its store."""
