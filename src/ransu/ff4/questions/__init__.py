"""Final Fantasy IV: item drops."""
