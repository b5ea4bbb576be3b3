"""Training the adapters and small models under models/."""
