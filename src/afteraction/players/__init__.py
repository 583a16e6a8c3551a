"""How the engine answers a decision when nobody else does. No rule depends on this."""
