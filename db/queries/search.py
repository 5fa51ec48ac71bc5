"""Full-text search, over an index that is built for one question and then thrown away.

It holds only what the asker may read, so no secret can sway a result. Nor is there a stored index
for each roll to update, or for erased words to linger in.
"""

import re
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing

MARK, END_MARK = "\x02", "\x03"

_SNIPPET_WORDS = 18


def words_in(question: str) -> list[str]:
    """Nothing else is kept, so no typed text is read as FTS5's syntax."""
    return re.findall(r"(?:[^\W_]|[^\x00-\x7f\s\u2000-\u2bff\U0001f000-\U0001faff])+", question)


def matches(words: Sequence[str], texts: Iterable[tuple[str, str]], count: int) -> dict[int, str]:
    """Of titles and bodies, the first that have all the words or their beginnings, by place.

    Each comes with a snippet of its body, whose finds are marked. It blocks, so use a thread.
    """
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "CREATE VIRTUAL TABLE texts USING fts5"
            "(title, body, tokenize = 'unicode61 remove_diacritics 2')"
        )
        rows = ((place, *text) for place, text in enumerate(texts))
        index.executemany("INSERT INTO texts (rowid, title, body) VALUES (?, ?, ?)", rows)
        found = index.execute(
            "SELECT rowid, snippet(texts, 1, ?, ?, '…', ?) FROM texts(?) ORDER BY rowid LIMIT ?",
            [MARK, END_MARK, _SNIPPET_WORDS, " ".join(f'"{word}"*' for word in words), count],
        )
        return dict(found)
