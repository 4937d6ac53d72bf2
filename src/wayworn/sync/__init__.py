"""Codes, files and merging. Pure: clocks, ids and stores belong to the caller."""
