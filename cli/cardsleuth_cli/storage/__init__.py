"""Saving, and the user's settings."""
