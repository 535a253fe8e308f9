"""Cluedo's prompts, lights and story, each built from a view."""
