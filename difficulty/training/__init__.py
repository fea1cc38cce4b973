"""Labelled documents in, a model and its honest evaluation out."""
