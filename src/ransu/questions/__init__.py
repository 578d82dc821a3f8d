"""The questions that belong to no one game: `list`, `show` and `example`."""
