"""Boards and mirrors: what Adjutant keeps current in a channel, apart from its replies and never in their way."""
