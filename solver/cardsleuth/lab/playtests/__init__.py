"""Many recorded games, summed up for a designer."""
