"""One module a command: its arguments, and the library calls that it makes."""
