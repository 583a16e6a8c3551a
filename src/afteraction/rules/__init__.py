"""The phase graph, one module for each phase, and default play."""
