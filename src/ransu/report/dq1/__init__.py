"""Dragon Quest I answers in words."""
