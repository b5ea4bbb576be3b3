"""Scoring Plainly, or any other system, against reference rewrites."""
