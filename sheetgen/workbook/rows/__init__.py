"""The Roster's rows as cells, and their translation to and from a campaign."""
