"""House rules, and all else that can wait."""
