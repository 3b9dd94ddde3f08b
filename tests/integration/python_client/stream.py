"""docs/snapshots.md: the scene, its deltas and its checksum."""

from collections import Counter

from .transport import nearest

SNAPSHOT, INPUT = 0, 1
STEP = 16384
FIELD, STATUS, PLAYERS, BALLS, DROPS, SHOTS, EFFECTS = range(7)
CELLS = 15
COLUMN_COUNTS = (4, 9, 15, 12, 6, 6, 5)
X, Y, VX, VY = range(4)
LANE_LEFT, LANE_RIGHT = 10, 11
PHASE, PLAY = 0, 1


class Scene:
    def __init__(self, base=None):
        self.values = Counter(base.values if base else {})  # by (table, row, column)
        self.cells = bytearray(base.cells if base else 1024)

    def get(self, table, row, column):
        return self.values[table, row, column]

    def add(self, table, row, column, amount):
        if table < len(COLUMN_COUNTS) and column < COLUMN_COUNTS[table]:
            total = self.values[table, row, column] + amount
            self.values[table, row, column] = (total + 2**31) % 2**32 - 2**31

    def fly(self, ticks):
        for (table, row, column), speed in list(self.values.items()):
            if table in (BALLS, DROPS, SHOTS) and column in (VX, VY):
                self.add(table, row, X if column == VX else Y, speed * ticks)

    def change(self, key, *rest):
        row, table = divmod(key, 16)
        if key == CELLS:
            cell = 0
            for gap, run in zip(rest[::2], rest[1::2]):
                run = run.encode() if isinstance(run, str) else run
                cell += gap + len(run)
                self.cells[cell - len(run):cell] = run
        elif rest:
            columns = [bit for bit in range(rest[0].bit_length()) if rest[0] >> bit & 1]
            for column, amount in zip(columns, rest[1:]):
                self.add(table, row, column, amount)
        else:
            for column in range(max(COLUMN_COUNTS)):
                del self.values[table, row, column]

    def checksum(self):
        entries = [(16 * row + table, column, value)
                   for (table, row, column), value in sorted(self.values.items())]
        entries += [(CELLS, index, cell) for index, cell in enumerate(self.cells)]
        total = 2166136261
        for entry in entries:
            if entry[2] != 0:
                for word in entry:
                    total = (total ^ word % 2**32) * 16777619 % 2**32
        return total


class Stream:
    """One seat's share of a match. A wrong checksum raises, since this is a test's client."""

    def __init__(self, connection, number, seat, tick):
        self._connection, self._number = connection, number
        self.seat, self.tick = seat, tick
        self.scene = None
        self._bases = {}
        self.deltas = self.checked_deltas = 0

    def play(self, target=None):
        """Sends where the paddle should go, in steps, and waits for the next scene."""
        lead = 6
        self._connection.send(INPUT, self._number, (self.tick + lead) % 0x10000,
                              lead if self.scene else None, [] if target is None else [target])
        while True:
            kind, *fields = self._connection.receive()
            if kind == SNAPSHOT and fields[0] == self._number and self._decode(*fields[1:]):
                return self.scene

    def _decode(self, tick, age, _lead, moves, changes, _rules=None, checksum=None, *_later):
        tick = nearest(self.tick, tick)
        if (self.scene and tick <= self.tick) or (age and tick - age not in self._bases):
            return False
        scene = Scene(self._bases[tick - age] if age else None)
        for seat, steps in enumerate(moves):
            scene.add(PLAYERS, seat, X, sum(steps) * STEP)
        scene.fly(age)
        for change in changes:
            scene.change(*change)
        if checksum is not None and checksum != scene.checksum():
            raise AssertionError(f"the scene of tick {tick} has the wrong checksum")

        self.deltas += age > 0
        self.checked_deltas += age > 0 and checksum is not None
        self.tick, self.scene = tick, scene
        self._bases = {t: base for t, base in self._bases.items() if t >= tick - 64}
        self._bases[tick] = scene
        return True
