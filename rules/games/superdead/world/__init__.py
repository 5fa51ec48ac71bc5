"""The GM's half of the book: tables, settings, the point crawl and the plot."""
