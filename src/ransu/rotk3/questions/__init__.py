"""Romance of the Three Kingdoms III: recruiting officers."""
