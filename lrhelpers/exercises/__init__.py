"""Checks a learner's function by its behaviour, and names the mistakes that it recognises."""
