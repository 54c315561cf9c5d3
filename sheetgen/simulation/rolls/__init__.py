"""Rolling the inputs that a character lacks, and working back those that are known only today."""
