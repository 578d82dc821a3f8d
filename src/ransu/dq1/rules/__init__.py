"""The rules of a fight, and the strategies that a player can follow. Nothing here solves one."""
