"""One pattern a file. Each defines `PATTERN` and is found automatically."""
