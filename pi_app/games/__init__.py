"""Each folder here is one game, and exports it as `GAME`. `registry` also finds plug-ins."""

from pi_app.games.registry import game_ids, load_game

__all__ = ["game_ids", "load_game"]
