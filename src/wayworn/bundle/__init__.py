"""Builds and serves the PWA, and stages the mobile projects."""
