"""These modules record which tag is stuck on what: by enrolment, or from a CSV file."""
