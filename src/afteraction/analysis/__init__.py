"""Answers that no log holds: rulings from plain facts, odds and luck."""
