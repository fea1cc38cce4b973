"""Baselines, uncertainty, ablations, importance and the leak audit."""
