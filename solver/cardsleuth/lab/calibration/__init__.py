"""Puzzles' scores, held against the times of a designer's own solvers."""
