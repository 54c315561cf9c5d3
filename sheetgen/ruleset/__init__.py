"""What a ruleset is: its schema, loading, `extends`, and typed expressions."""
