"""What the dice will do in Super Famicom games."""
