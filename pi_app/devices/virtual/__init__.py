"""The table's chips, emulated at the wire. They share no code with the drivers that they test."""
