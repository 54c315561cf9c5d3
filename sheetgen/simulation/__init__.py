"""What the dice decide: aging, death, households, succession and new people."""
