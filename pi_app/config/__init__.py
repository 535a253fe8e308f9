"""Settings: their shape and defaults, and the file that holds them."""
