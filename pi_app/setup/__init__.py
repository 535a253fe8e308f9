"""These modules get a table going: its settings, its boot files, and the way in for phones."""
