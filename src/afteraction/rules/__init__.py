"""The rules of each edition, and the registry of rule sets."""
