"""The rules of an action and of a battle, and the dice that they draw on."""
