"""Reading English, whatever is then done with it."""
