"""Exact odds, best play and sampling, all built on the one model of a round."""
