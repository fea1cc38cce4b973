"""From a text to its concepts, and from the concepts to their neighbourhood graph."""
