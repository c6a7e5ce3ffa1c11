"""Many games at once: batches, processes, clusters, and their rates."""
