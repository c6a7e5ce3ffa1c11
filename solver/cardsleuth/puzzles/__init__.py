"""Making and grading puzzles."""
