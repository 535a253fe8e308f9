"""The page on which the table's own screen is a controller."""
