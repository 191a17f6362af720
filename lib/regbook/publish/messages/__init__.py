"""What the author is told: faults, progress, and the numbers that moved."""
