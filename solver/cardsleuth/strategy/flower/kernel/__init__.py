"""The compiled path for The Secret Flower: counting, sampling, playing out and searching.

Numba's cache does not notice a change in a function that another file calls. After editing one of
these files, delete this folder's `__pycache__`.
"""
