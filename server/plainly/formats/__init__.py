"""Documents as blocks, and the same documents again around rewritten blocks."""
