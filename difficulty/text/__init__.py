"""Text is split, tokenised and tagged once; everything else reads that analysis."""
