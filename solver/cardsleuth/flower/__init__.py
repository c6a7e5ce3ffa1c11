"""The Secret Flower."""
