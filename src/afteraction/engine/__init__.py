"""Running a rule set: its graph, judging a command, and the open decision. It knows no edition."""
