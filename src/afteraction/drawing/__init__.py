"""Pictures of the table, and the offline replay."""
