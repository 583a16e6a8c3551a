"""Default play for the 4th edition's decisions, and the answers worth listing."""
