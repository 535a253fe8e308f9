"""The table's hardware: what each role must do, the drivers, and the emulated chips."""
