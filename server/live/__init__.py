"""Sessions as they run: the clock, group commit, fan-out and worker processes."""
