"""The compiled path for The Secret Flower: counting, sampling, playing out and searching."""
