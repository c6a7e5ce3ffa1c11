"""The language of claims and questions: one reader for `check`, `ask`, `--suppose` and `clue`."""
