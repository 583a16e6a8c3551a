"""What `v3-full` adds. Each module does nothing unless its option is on."""
