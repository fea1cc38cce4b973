"""One module a corpus. `datasets/` has a data card for each."""
