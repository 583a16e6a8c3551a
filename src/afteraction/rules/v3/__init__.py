"""The 3rd edition. graph.py shows the whole flow, and each phase has a module."""
