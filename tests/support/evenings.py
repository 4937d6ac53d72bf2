"""Modelled evenings of four phones and a tablet, played through the real code.

Four hours hold 18 calls by the GM, one of them a night, and 17 deeds by the players. There is a
round in the middle, one at the end and one a little after it. A late mark may straddle a round.
On one evening in four, one player misses them all and is scanned a week later.
"""

import random
from collections import Counter
from dataclasses import dataclass, replace

from tests.support.devices import DAY, HOUR, MINUTE, Room, party
from tests.support.dice import ones
from wayworn.games.sleepless.changes import SleepTested
from wayworn.rules.food import Stack
from wayworn.rules.rest import Rest
from wayworn.table.changes.rations import Rationed
from wayworn.table.changes.supplies import Ate, Bought, Gave, GoodsChange, PurseChanged
from wayworn.table.changes.track import Recovered, Rested, Tired
from wayworn.table.play import camp, moves

EVENING = 4 * HOUR
ROUNDS = (EVENING // 2, EVENING, EVENING + 15 * MINUTE)
CALLS, DEEDS = 18, 17
PLAYERS = (1, 2, 3, 4)
FIGS, CAKE, RATIONS = "dried figs", "seed cake", "trail rations"
OWN_POINTS = {"vigil": ("march",), "desperation": ("retry", "retry", "exertion", "desperation")}


@dataclass(frozen=True)
class Habits:
    players: tuple[str, ...]
    # The shares of deeds that the GM records too, and of calls that the GM does not record.
    copies: float = 0
    forgets: float = 0


MIXED = ("prompt", "half the time", "late", "never")
ROWS = {
    "all prompt | records every call": Habits(("prompt",) * 4),
    "none mark along | records every call": Habits(("never",) * 4),
    "prompt, half the time, late, never | records every call": Habits(MIXED),
    "the same | copies 30% of deeds, forgets 10% of calls": Habits(MIXED, 0.3, 0.1),
    "one marks everything just before the scan | copies 30% of deeds": Habits(
        ("prompt", "prompt", "prompt", "before the scan"), 0.3
    ),
}


def tally(changes):
    """Points, rests and tests, and every gain or loss of food or coin."""
    counts = Counter()
    for change in changes:
        if isinstance(change, Rationed):
            counts[change.who, RATIONS] -= 1
        if isinstance(change, GoodsChange):
            counts.update({(owner, good): by for owner, good, by in change.goods})
        if isinstance(change, Tired | Recovered | Ate):
            counts[change.who, isinstance(change, Tired)] += change.stake
        elif isinstance(change, Rested | SleepTested):
            counts[change.who, change.kind.name] += 1
    return counts


class Evening:
    def __init__(self, system, habits, seed):
        self.dice, self.room = random.Random(f"{system} {seed}"), Room(seed)
        self.system, self.habits = system, habits
        table = party(system)
        pack = tuple(Stack(food, 40) for food in (FIGS, CAKE, RATIONS))
        first = replace(table.characters[0], pack=pack, purse=5_000)
        four = tuple(
            replace(first, id=n, sheet=replace(first.sheet, name=f"P{n}")) for n in PLAYERS
        )
        foods = tuple(food for food in table.foods if food.key in (FIGS, CAKE, RATIONS))
        self.gm = self.room.host(replace(table, characters=four, foods=foods, party_pack=()))
        self.phones = {who: self.room.guest(self.gm, who) for who in PLAYERS}
        self.start, self.script, self.truth = self.room.time, [], []
        # The happenings that count already, and the happening behind each of a phone's events.
        self.counted, self.meant = set(), {}
        self.questions = 0

    def at(self, time, step, *details):
        self.script.append((time, len(self.script) + self.dice.random(), step, details))
        self.script.sort(key=lambda line: line[0])

    def play(self):
        """Whether it ended right, with every question answered truly; and whether its goods did."""
        absent = self.dice.choice(PLAYERS) if self.dice.random() < 0.25 else None
        for step in (self.night, *[self.call] * (CALLS - 1), *[self.deed] * DEEDS):
            # The GM lets the prompt finish marking before a round.
            half = self.dice.randrange(2) * EVENING // 2
            self.at(half + self.dice.randrange(2 * MINUTE, EVENING // 2 - 2 * MINUTE), step)
        for time in ROUNDS:
            self.at(time, self.round, [who for who in PLAYERS if who != absent])
        self.at(7 * DAY, self.round, [absent] if absent else [])
        while self.script:
            time, _, step, details = self.script.pop(0)
            self.room.time = max(self.room.time, self.start + time)
            step(*details)
        done = (step for each in self.gm.history() for step in each.done)
        # A day that is charged already takes no ration.
        got = tally(s.change for s in done if s.after != s.before or type(s.change) is not Rationed)
        wanted = tally(self.truth)
        wrong = {what for _, what in (k for k in got.keys() | wanted.keys() if got[k] != wanted[k])}
        return not wrong, not wrong & {"", FIGS, CAKE, RATIONS}

    @property
    def now(self):
        return self.room.time - self.start

    def has_room(self, who):
        """Collapses have tests of their own, and would hide what is counted here."""
        character = self.gm.table.character(who)
        return self.gm.table.rules.room(character.sheet, character.track) > 0

    def happen(self, changes, by_gm):
        self.truth += changes
        id = object()
        if by_gm:
            self.counted.add(id)
        return id

    def call(self):
        who, kind = self.dice.choice(PLAYERS), self.dice.random()
        if kind < 0.15:
            change = PurseChanged(who, self.dice.choice((50, 100, 200)))
        elif not self.has_room(who) or kind < 0.25:
            change = Recovered(who)
        elif self.system == "sleepless" and kind < 0.7:
            change = SleepTested(who, 0, 1, 45, self.dice.randint(1, 100))
        else:
            change = Tired(who, 1, self.dice.choice(("hand", "load")))
        is_recorded = self.dice.random() >= self.habits.forgets
        mark = Tired(who) if isinstance(change, Tired) else change
        lag = self.lag(who)
        # What nobody records is beyond any rule.
        id = self.happen([change] * (is_recorded or lag is not None), is_recorded)
        if is_recorded:
            self.gm.do(change)
        if lag is not None:
            self.at(self.now + lag, self.mark, who, [mark], id)

    def night(self):
        night = camp.night(self.gm.table, camp.Plan(), ones)
        self.gm.do(*night)
        id = self.happen(night, by_gm=True)
        for who in PLAYERS:
            if (lag := self.lag(who)) is not None:
                sleep = moves.rest_alone(self.phones[who].table, who, Rest("fire"))
                self.at(self.now + lag, self.mark, who, sleep, id)

    def deed(self):
        who, other = self.dice.sample(PLAYERS, 2)
        causes = OWN_POINTS.get(self.system, ())
        points = [
            Tired(who, self.dice.randint(1, 3), c, 8) if c == "desperation" else Tired(who, 1, c)
            for c in causes
        ]
        change = self.dice.choice(
            [
                *points,
                Ate(who, FIGS, 1),
                Ate(who, CAKE, 1),
                Bought(who, FIGS, 1, 20),
                Gave(who, other, CAKE),
            ]
        )
        id = self.happen([change], by_gm=False)
        is_last_minute = self.habits.players[who - 1] == "before the scan"
        self.at(self.now + (self.lag(who) if is_last_minute else 0), self.mark, who, [change], id)
        if isinstance(change, Gave) and (lag := self.lag(other)) is not None:
            self.at(self.now + lag, self.mark, other, [change], id)
        if self.dice.random() < self.habits.copies:
            self.at(self.now + self.dice.randrange(60), self.copy, change, id)

    def copy(self, change, id):
        if isinstance(change, Tired):
            who, table = self.gm.table.character(change.who), self.gm.table
            if table.rules.room(who.sheet, who.track) < change.points:
                return
            # Half the time the GM just taps plus.
            change = Tired(change.who, change.points) if self.dice.random() < 0.5 else change
        self.gm.do(change)
        self.counted.add(id)

    def lag(self, who):
        """How long a player takes to mark a call. None if they do not."""
        habit = self.habits.players[who - 1]
        if habit == "never" or (habit == "half the time" and self.dice.random() < 0.5):
            return None
        if habit == "before the scan":
            return next(time for time in ROUNDS if time > self.now) - 30 - self.now
        return (
            self.dice.randint(MINUTE, 8 * MINUTE) if habit == "late" else self.dice.randint(0, 45)
        )

    def mark(self, who, changes, id):
        phone = self.phones[who]
        phone.do(*changes)
        self.meant[phone.open.head.writer, phone.history(1)[0].entry.event] = id

    def round(self, present):
        for who in present:
            self.gm.scan(self.phones[who])
            self.room.wait(10)
            self.phones[who].scan(self.gm)
        self.questions += self.gm.open.questions
        for each in self.gm.history():
            if each.entry.from_guest and each.done and not each.entry.cuts:
                self.counted.add(self.meant[each.entry.writer, each.entry.seq])
        self.gm.answer(self.truly)

    def truly(self, record):
        """The answer of a GM who knows whether this happening is counted already."""
        id = self.meant[record[:2]]
        answer = "once" if id in self.counted else "both"
        self.counted.add(id)
        return answer


def measure(system, habits, evenings):
    """The evenings that end wrong, those whose goods do, and the questions in all."""
    wrong = goods = questions = 0
    for seed in range(evenings):
        evening = Evening(system, habits, seed)
        is_right, goods_are = evening.play()
        wrong, goods = wrong + (not is_right), goods + (not goods_are)
        questions += evening.questions
    return wrong, goods, questions
