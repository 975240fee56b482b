"""Fire, overruns, assaults and breaching."""
