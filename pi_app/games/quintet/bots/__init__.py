"""Quintet's bots, and the estimates that they play by."""
