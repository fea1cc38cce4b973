"""How much one request may ask. The command line's limits are far higher."""

CHARACTERS = 300_000
KNOWN_TERMS = 5_000
TERM_CHARACTERS = 200
JSON_BYTES = 4_000_000  # the longest text fits, however JSON spells its characters
FILE_BYTES = 50_000_000
READING_SECONDS = 60
READING_MEMORY = 2_000_000_000
READERS_AT_ONCE = 2
BOLD_TERMS = 1_000
BOOK_CHARACTERS = 5_000_000
BOOK_FILES = 500
