"""One module for each benchmark, each with a `run(bench)`, and the harness that they share."""
