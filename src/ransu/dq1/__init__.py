"""Dragon Quest I on the Super Famicom: one hero against one monster."""
