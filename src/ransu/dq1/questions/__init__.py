"""Questions about Dragon Quest I."""
