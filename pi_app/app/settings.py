"""Loads the settings file, and checks it against the games that are installed."""

from pi_app.config.file import load_settings

__all__ = ["load_settings"]
