"""The built-in games, one YAML file each."""
