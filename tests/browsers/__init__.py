"""Whole games on the offline site, in the browsers that the tests do not use."""
