"""Why a text got its score: sentences, words, and the concepts to teach."""
