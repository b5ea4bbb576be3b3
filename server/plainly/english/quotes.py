"""Quote marks."""

# BART's tokens for curly quotes are pairs of bytes that it copies badly. The lengths are equal, so offsets hold.
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
