"""The odds of one action, out of any battle: damage, steals, drops and true chances."""
