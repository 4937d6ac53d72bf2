"""Stages the Android and iOS projects."""
