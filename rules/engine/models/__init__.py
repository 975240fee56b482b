"""The stored state of a table: its session, settings, house rules, battle, plans and turns."""
