"""What every part shares: blocks, tasks, profiles, errors, limits and settings."""
