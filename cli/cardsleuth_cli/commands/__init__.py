"""The commands: their arguments, and the library calls that they make."""
