"""Cards, clues, positions, proofs and errors: the values that every other part passes around."""
