"""One module a family of features, and one catalogue of them all."""
