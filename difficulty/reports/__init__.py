"""Rendering, kept apart from the data that it shows."""
