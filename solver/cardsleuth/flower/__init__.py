"""All of The Secret Flower."""
