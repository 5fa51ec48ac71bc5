"""What pictures are drawn with, so that they look like one set."""
