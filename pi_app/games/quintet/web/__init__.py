"""Quintet's board for the pages."""
