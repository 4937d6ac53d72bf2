"""Filing a phone's events in a journal, so that each happening counts once."""
