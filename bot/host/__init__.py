"""What a host sets, runs and reads: settings, logs, backups and checks."""
