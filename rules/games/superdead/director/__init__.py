"""Super Dead with no GM: rules that make a GM's decisions. All of it is ours, not the book's."""
