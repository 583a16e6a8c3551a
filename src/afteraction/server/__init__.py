"""HTTP, event streams and the browser table."""
