"""These modules emulate the table's chips at the wire, so that the real drivers run on them."""
