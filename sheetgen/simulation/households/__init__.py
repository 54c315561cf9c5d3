"""Who marries, is born, comes and goes, from year to year."""
