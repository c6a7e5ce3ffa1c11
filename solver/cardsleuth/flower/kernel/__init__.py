"""The Flower bots, compiled by Numba."""
