"""From a user's table to a fitted model."""
