"""The network that finds which way a shape stands, what it is, and where its joints are."""
