"""Feeds: the boards and log mirrors that Adjutant updates in the background, after its replies."""
