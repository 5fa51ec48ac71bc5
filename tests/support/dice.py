from collections import deque
from random import Random


class ScriptedDice(Random):
    """Throws the faces that it was given, and nothing else."""

    def __init__(self, *faces):
        super().__init__(0)
        self.faces = deque(faces)
        self.free = False  # set by a test that wants seeded dice once the script has run out

    def randint(self, low, high):
        if self.free and not self.faces:
            return super().randint(low, high)
        assert self.faces, f"an unscripted d{high} was thrown"
        face = self.faces.popleft()
        assert low <= face <= high, f"a d{high} can't show {face}"
        return face
