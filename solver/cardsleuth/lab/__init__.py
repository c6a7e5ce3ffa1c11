"""Bots, simulation, puzzles and reports. NumPy, Numba, matplotlib and Dask load only from here."""
