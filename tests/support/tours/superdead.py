TOUR = [
    ("save", [4], {"attribute": "athletics"}),
    ("power use", [7, 4, 2], {}),
    ("power surge", [7, 4, 2, 9, 1], {}),
    ("zombie infections", [], {}),
    ("zombie reveal", [], {"target": "Volt"}),
    ("zombie reveal", [], {"target": "Nobody"}),
    ("zombie bite", [], {"target": "Brick"}),
    ("zombie noise", [], {"level": "whisper"}),
]
