"""The public types of `ransu.ff5`."""
