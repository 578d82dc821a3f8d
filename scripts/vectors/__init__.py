"""Reading test vectors into the engine's terms, and the engine's results back into theirs."""
