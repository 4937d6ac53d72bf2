"""Codes and files going in and out."""
