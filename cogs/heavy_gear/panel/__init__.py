"""How Heavy Gear's orders are offered on a panel."""
