"""Finding commands that reach a goal, timed so that a person can play them.

See docs/ff5-plans.md. `planner.find_plan` is the way in.
"""
