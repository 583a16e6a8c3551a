"""The envelope, the hash chain and the stores."""
