"""Army files from BattleScribe and New Recruit: bytes in, profiles out."""
