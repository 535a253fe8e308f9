"""These modules deal with the operating system: folders, files, the lock, systemd and the power."""
