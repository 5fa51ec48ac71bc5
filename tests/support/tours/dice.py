TOUR = [
    ("macro save", [], {"name": "Punch", "dice": "1d6+1"}),
    ("macro list", [], {}),
    ("roll", [4], {"dice": "Punch"}),
    ("roll", [3, 5], {"dice": "2d6", "private": True}),
    ("roll", [12], {"dice": "1d20", "to_gm": True}),
    ("macro delete", [], {"name": "Punch"}),
    ("odds", [], {"target": 5}),
    ("oracle", [5], {"question": "Is it locked?"}),
    ("campaign dice", [], {}),
]
