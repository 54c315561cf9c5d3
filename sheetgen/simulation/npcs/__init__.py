"""People who are made up: their inputs, ages and names."""
