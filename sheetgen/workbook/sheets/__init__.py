"""One module to a sheet."""
