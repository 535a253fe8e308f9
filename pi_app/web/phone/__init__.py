"""The page on which a phone plays a seat."""
