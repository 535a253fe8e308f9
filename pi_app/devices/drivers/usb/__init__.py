"""The drivers of USB pods. docs/reference/pod-protocol.md says what is on the wire."""
