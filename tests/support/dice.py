from collections import deque
from random import Random


class ScriptedDice(Random):
    """Throws the faces that it was given, and nothing else."""

    def __init__(self, *faces):
        super().__init__()
        self.faces = deque(faces)

    def randint(self, low, high):
        assert self.faces, f"an unscripted d{high} was thrown"
        face = self.faces.popleft()
        assert low <= face <= high, f"a d{high} can't show {face}"
        return face
