"""Integer points, bases, distances and routes. Knows no rule."""
