"""Reports on Final Fantasy V."""
