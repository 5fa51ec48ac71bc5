TOUR = [
    ("session start", [], {}),
    ("session end", [], {}),
    ("session recap", [], {}),
    ("session recap", [], {"secrets": True}),
    ("campaign log", [], {}),
    ("campaign log", [], {"secrets": True}),
    ("campaign export", [], {}),
    ("campaign import", [], {"file": ("empty.json", b"{}")}),
    ("campaign delete", [], {}),
    ("help", [], {}),
    ("help", [], {"topic": "bite"}),
]
