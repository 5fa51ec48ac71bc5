"""What writes the manual's generated pages and takes its pictures."""

from pathlib import Path

DOCS = Path(__file__).parents[1]
