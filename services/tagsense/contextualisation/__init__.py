"""Which sense a profile means."""
