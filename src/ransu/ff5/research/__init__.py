"""Questions put to the rules: odds, surveys, identification and plans."""
