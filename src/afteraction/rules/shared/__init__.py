"""What the editions have in common: ranges, contact, routes, sight, dice, armour and even allocation."""
