"""Playing a scenario to its end: from one start, or from all of them."""
