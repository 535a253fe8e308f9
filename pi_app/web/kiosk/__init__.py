"""The page that shows the public board."""
