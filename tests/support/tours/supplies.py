TOUR = [
    ("supplies start", [], {"scenario": "action"}),
    ("supplies show", [], {}),
    ("supplies change", [], {"track": "medicine", "by": 1}),
    ("supplies travel", [], {"days": 2}),
    ("supplies check", [], {"track": "gasoline"}),
]
