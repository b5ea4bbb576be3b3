"""Subcommands of `plainly train`, one a module."""
