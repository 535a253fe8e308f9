"""The lobby, the seats, the menus and the match in play. Events go in and effects come out.

Nothing here does I/O or calls the app. `table.py` is the way in.
"""
