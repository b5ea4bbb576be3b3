"""Blind rating studies, for teams that want to try Plainly with their own readers."""
