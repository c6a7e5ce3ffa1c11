"""The designer's report: what is played for it, what it says, and how it is drawn."""
