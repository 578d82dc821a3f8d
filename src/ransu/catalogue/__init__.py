"""Data in and about the games: tables, names, where each figure came from, and users' files."""
