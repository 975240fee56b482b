"""Moving, by hand or on the map, on foot or as passengers."""
