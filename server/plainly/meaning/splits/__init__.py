"""The structural test for a split, whoever made it."""
