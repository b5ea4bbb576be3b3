"""The writing desk: what is marked in a draft, what has changed since its original, and what Plainly suggests."""
