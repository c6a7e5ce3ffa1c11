"""Grading, making and printing puzzles."""
