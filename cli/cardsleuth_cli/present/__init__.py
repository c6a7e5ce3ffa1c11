"""Results as sentences, tables and bars, worded once for the terminal and the page."""
