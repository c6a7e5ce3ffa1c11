"""Designers' tools: simulation, booklets and reports. Players never need them."""
