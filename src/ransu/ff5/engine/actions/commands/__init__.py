"""Building each command into steps. Every random pick and every new target is drawn now."""
