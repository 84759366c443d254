"""Drawing only: panels never train."""
