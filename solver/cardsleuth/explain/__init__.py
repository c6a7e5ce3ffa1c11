"""Proofs, conflicts and repairs. Reasoning sees positions; the games supply the words."""
