"""Cluedo's board for the pages."""
