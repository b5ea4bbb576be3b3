"""What a letter's reader needs beyond easier sentences: its key facts, and a handout to keep."""
