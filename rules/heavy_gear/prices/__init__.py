"""What Heavy Gear pieces cost in a force."""
