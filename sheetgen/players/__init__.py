"""What players may know of a campaign. All that they get passes through `for_players`."""

from sheetgen.players.filter import for_players, out_of_sight_notes

__all__ = ["for_players", "out_of_sight_notes"]
