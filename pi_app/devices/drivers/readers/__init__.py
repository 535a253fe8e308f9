"""These modules drive card readers. Whatever the kind, the table gets the same taps."""
