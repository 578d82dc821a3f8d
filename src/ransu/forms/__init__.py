"""What a user fills in, what every answer says about itself, and the list of questions."""
