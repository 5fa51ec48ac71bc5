"""From a file's bytes, or pasted text, to blocks of records. Each format has a module."""
