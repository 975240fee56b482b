"""Calls for reserves, off-board artillery and air strikes."""
