"""ECM, ECCM, comms and target designators."""
