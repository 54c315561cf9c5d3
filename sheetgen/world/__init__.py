"""A campaign as data: its people, its places and their dated history."""
