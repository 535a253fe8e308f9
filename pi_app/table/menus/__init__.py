"""The table's own dialogues: the lobby and the menus."""
