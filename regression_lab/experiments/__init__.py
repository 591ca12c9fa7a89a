"""One experiment per file, found by name. `regression_lab.experiment` says what a file defines."""
