"""The language in which claims are stated, and the named laws."""
