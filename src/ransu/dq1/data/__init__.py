"""The figures of Dragon Quest I. Each row names its sources, which are in `sources.csv`."""
