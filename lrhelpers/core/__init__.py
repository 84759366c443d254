"""What the lessons teach, on numpy and scipy alone."""
