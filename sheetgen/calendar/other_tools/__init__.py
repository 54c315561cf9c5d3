"""The calendars that other tools export, put into our own terms."""
