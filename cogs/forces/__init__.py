"""Forces: building them, and keeping them on a shelf."""
