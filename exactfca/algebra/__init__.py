"""Exact degrees and terms, lattices, implications, t-norms and labels."""
