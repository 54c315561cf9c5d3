"""The years and the families as they are told to a reader, from the one view."""
