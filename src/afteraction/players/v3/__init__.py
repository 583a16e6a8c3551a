"""Default play for the 3rd edition's decisions, and the answers worth listing."""
