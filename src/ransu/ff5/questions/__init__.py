"""Questions about Final Fantasy V."""
