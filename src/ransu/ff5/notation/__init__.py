"""The players' words: names, and descriptions that turn into the rules' units and orders."""
