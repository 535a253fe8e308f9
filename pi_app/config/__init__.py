"""Defines the settings and their defaults, and parses the files that hold them."""
