"""BART, and its drafts as proposals."""
