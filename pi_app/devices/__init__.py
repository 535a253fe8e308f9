"""This package holds the table's hardware: the roles, the drivers and the emulated chips."""
