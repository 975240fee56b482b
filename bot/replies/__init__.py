"""Cards, which are replies as plain data, and how they become Discord messages and forms."""
