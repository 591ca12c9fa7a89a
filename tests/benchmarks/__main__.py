"""Runs the named benchmarks, or all of them, each in a fresh process."""

import subprocess
import sys

ALL = (
    "hall",
    "waits",
    "nodes",
    "frames",
    "summaries",
    "voice",
    "acknowledgements",
    "reports",
    "imports",
    "editor",
)

for name in sys.argv[1:] or ALL:
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
