"""Learned models: the stacked ensemble and the CEFR graph network."""
