"""The formulas, a module for each family. Each module lists its own by name in `FORMULAS`."""
