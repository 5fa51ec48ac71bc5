TOUR = [
    ("note add", [], {"title": "Mine", "text": "A thought"}),
    ("note edit", [], {"note": "Mine", "text": "Another"}),
    ("note show", [], {"note": "e"}),
    ("note list", [], {}),
    ("note share", [], {"note": "Mine", "to": "Nobody"}),
    ("note search", [], {"words": "a"}),
    ("note remove", [], {"note": "Mine"}),
]
