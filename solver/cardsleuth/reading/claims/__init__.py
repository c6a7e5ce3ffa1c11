"""The claim language: one reader for `check`, `--suppose` and `clue`, in both games."""
