"""What every other part of the rules is made from."""
