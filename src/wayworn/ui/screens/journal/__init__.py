"""What happened, line by line and as a story."""
