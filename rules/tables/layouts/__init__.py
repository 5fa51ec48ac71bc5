"""From a block of records to each way that its author may have meant it."""
