"""A host and up to six phones, with everything going wrong, and then one last round of scans.

Tam's purse is the witness: each gift to it is a different sum, so none pairs with another and the
total shows any that was lost or doubled. WAYWORN_HISTORIES sets how many histories are run.
"""

import os
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.support.devices import BROM, DAY, HOUR, MINUTE, TAM, YEAR, YSOLDE, Room, party, run
from tests.support.dice import ones
from wayworn.app import outbox
from wayworn.app.receive.reading import read
from wayworn.app.shelf import rescue
from wayworn.errors import WaywornError
from wayworn.formats.messages import PartyCode, phone_of
from wayworn.games import SYSTEMS
from wayworn.games.sleepless.changes import SleepTested
from wayworn.merge.questions import WAYS, waiting
from wayworn.rules.rest import Rest
from wayworn.rules.sheet import Sheet
from wayworn.table import secrecy
from wayworn.table.changes.dungeon import ClockMoved
from wayworn.table.changes.party import Edited
from wayworn.table.changes.supplies import Gave, PurseChanged, Stocked
from wayworn.table.changes.track import Fell, Recovered, Rested, Spared, Tired, TrackSet
from wayworn.table.journal import Stretch
from wayworn.table.play import camp, moves
from wayworn.table.state import PARTY

FIGS, RATIONS = "dried figs", "trail rations"
ANYONES = (
    lambda table, who: [Tired(who)],
    lambda table, who: [Tired(who, 2, "march")],
    lambda table, who: [Tired(who, 5, "desperation", 8)],
    lambda table, who: [Recovered(who)],
    lambda table, who: [TrackSet(who, "fatigue", 1)],
    lambda table, who: [moves.eat(table, who, FIGS)],
    lambda table, who: [moves.eat(table, who, "melon", shared=True)],
    lambda table, who: [moves.buy(table, who, FIGS, 2)],
    lambda table, who: [Gave(who, PARTY, FIGS)],
    lambda table, who: [Stocked(who, FIGS, 2)],
    lambda table, who: [Stocked(PARTY, RATIONS, 1)],
    lambda table, who: [moves.buy(table, who, RATIONS, 2)],
    lambda table, who: [Tired(who, 1, "retry")],
    lambda table, who: [Edited(who, "sentry", not table.character(who).sheet.sentry)],
    lambda table, who: [Rested(who, Rest("short"))],
    lambda table, who: moves.rest_alone(table, who, Rest("fire")),
    lambda table, who: [SleepTested(who, 0, 1, 30, 80)],
)
HOSTS = (
    lambda table, who: [ClockMoved()],
    lambda table, who: camp.night(table, camp.Plan(), ones),
    lambda table, who: camp.days_pass(table, 3, "fire", ones),
    lambda table, who: [Fell(who, table.rules.fall_die)],
    lambda table, who: [Spared(who)],
)
any_of = st.integers(0, 41)
players = st.sampled_from((BROM, YSOLDE))


@dataclass(frozen=True)
class Reign:
    """What the present host's table rests on, apart from the phones' events."""

    # Tam's purse at the last takeover, and the hosts' own gifts to it since.
    purse: int = 500
    # The phones' events that the takeover had already counted.
    absorbed: tuple = ()


def purse(table):
    return table.character(TAM).purse


def gifts(events):
    undone = {(event.writer, event.voids) for event in events}
    # An undo of something from before these events changes nothing, and so neither does its redo.
    reached = set()
    for event in events:
        earlier = event.voids or event.redoes
        known = any((each.writer, each.seq) == (event.writer, earlier) for each in events)
        if (event.writer, earlier) in reached or not (event.voids or known):
            reached.add((event.writer, event.seq))
    return sum(
        change.copper
        for event in events
        if (event.writer, event.seq) in reached
        for change in event.changes
        if isinstance(change, PurseChanged) and (event.writer, event.seq) not in undone
    )


def past(phones, events):
    return [event for event in events if event.seq > phone_of(phones, event.writer).taken]


def made_by(device):
    return run(outbox.unsent(device.open.volume, ()))


def fallen(table):
    return {each.id for each in table.characters if table.rules.is_down(each.track)}


def answers_to(plan, choice):
    """Half of the choices answer nothing. The rest differ from one record to the next."""
    pairs = [*(pair for each in plan.questions for pair in each.pairs), *plan.pairs]
    ways = ((*WAYS, None)[choice // 2 // 3 ** (n % 3) % 3] for n in range(len(pairs)))
    return {pair.id: way for pair, way in zip(pairs, ways, strict=True) if way and choice % 2}


def open_questions(device):
    return device.table, device.open.volume.waiting, device.open.volume.now.waiting


class Campaign(RuleBasedStateMachine):
    @initialize(
        system=st.sampled_from(list(SYSTEMS)), secret=st.booleans(), phones=st.integers(1, 3)
    )
    def begin(self, system, secret, phones):
        house_rules = {"secret": secret, "hunger": True} if system == "desperation" else {}
        table = party(system, **house_rules)
        foods = tuple(food for food in table.foods if food.key in (FIGS, "melon", RATIONS))
        self.room = Room()
        self.host = self.room.host(replace(table, foods=foods))
        self.reign, self.gifts, self.newest = Reign(), {}, TAM
        self.devices, self.codes, self.shown = [self.host], [], {}
        self.backups = [(self.host.export(), self.reign)]
        for _ in range(phones):
            self.join(0, True)

    @property
    def guests(self):
        return [device for device in self.devices if not device.open.is_host]

    def pick(self, number):
        """A former host is switched off, until it is handed a party code."""
        active = [self.host, *self.guests]
        return active[number % len(active)]

    def code_of(self, device):
        shown = device.outgoing()
        if isinstance(shown.code, PartyCode):
            self.shown[shown.code.host, shown.code.shown] = shown.code
        self.codes.append(shown.text)
        return shown.text

    def hand(self, text, device, by_camera=False, choice=0):
        code, was = read(text), device.open and device.table
        try:
            preview = device.look(text, by_camera)
        except WaywornError as refusal:
            assert "party code first" in str(refusal) or "for the GM" in str(refusal)
            return
        # Asked about another host, people accept only the one that runs the table.
        stranger = preview.case == "other host" and code.host != self.host.open.head.writer
        if preview.can_apply and not stranger:
            device.apply(preview, answers_to(preview, choice))
            if preview.case == "events":
                assert fallen(device.table) == fallen(was)
                assert not device.look(text).can_apply

    @precondition(lambda self: len(self.devices) < 7)
    @rule(wrong_by=st.sampled_from((0, 200, YEAR, -YEAR)), by_camera=st.booleans())
    def join(self, wrong_by, by_camera):
        self.devices.append(self.room.device(wrong_by=wrong_by))
        self.hand(self.code_of(self.host), self.devices[-1], by_camera)

    @rule(doers=st.lists(any_of, min_size=1, max_size=3), move=any_of, who=players)
    def record(self, doers, move, who):
        for device in map(self.pick, doers):
            known = (*ANYONES, *HOSTS) if device is self.host else ANYONES
            try:
                device.make(known[move % (len(ANYONES) + len(HOSTS)) % len(known)], who)
            except WaywornError:
                continue

    @rule(who=players, doers=st.lists(any_of, min_size=1, max_size=2))
    def mark_along(self, who, doers):
        self.record([0, *doers], 0, who)

    @rule(
        doer=any_of,
        move=st.integers(0, len(ANYONES) - 1),
        who=players,
        times=st.integers(1, 3),
        choice=any_of,
    )
    def mark_late(self, doer, move, who, times, choice):
        self.record([0], move, who)
        self.room.wait(2 * HOUR)
        self.record([doer] * times, move, who)
        if choice % 3:
            self.scan_a_phone(doer, True, choice)

    @rule(doers=st.lists(any_of, min_size=1, max_size=3))
    def add_a_namesake(self, doers):
        for device in map(self.pick, doers):
            with suppress(WaywornError):
                self.newest += 1
                device.make(moves.join, self.newest, Sheet("Isk"))
                device.do(Tired(self.newest))

    @rule(choice=any_of, regret=st.booleans())
    def answer(self, choice, regret):
        host, review = self.host, self.host.review()
        before, done = open_questions(host), host.open.head.done
        host.apply(review, answers_to(review, choice | 1))
        assert fallen(host.table) == fallen(before[0])
        if regret and host.open.head.done > done:
            host.undo()
            assert open_questions(host) == before

    @invariant()
    def no_goods_go_below_nothing(self):
        for table in (device.table for device in self.devices):
            packs = (table.party_pack, *(each.pack for each in table.characters))
            assert all(stack.count > 0 for pack in packs for stack in pack)
            assert all(each.purse >= 0 for each in table.characters)

    @rule(doer=any_of)
    def give(self, doer):
        device, copper = self.pick(doer), 1000 + 37 * len(self.gifts) ** 2
        self.gifts[device.do(PurseChanged(TAM, copper))] = copper
        self.count_gift(device, copper)

    def count_gift(self, device, copper):
        if device is self.host:
            self.reign = replace(self.reign, purse=self.reign.purse + copper)

    @rule(doer=any_of, steps=st.integers(1, 3))
    def undo(self, doer, steps):
        device = self.pick(doer)
        for _ in range(min(steps, device.open.head.done)):
            self.count_gift(device, -self.gifts.get(device.undo().removeprefix("Undone: "), 0))

    @rule(doer=any_of)
    def redo(self, doer):
        if (device := self.pick(doer)).open.can_redo:
            self.count_gift(device, self.gifts.get(device.redo().removeprefix("Redone: "), 0))

    @rule(seconds=st.sampled_from((20, 4 * MINUTE, HOUR, 7 * DAY)))
    def wait(self, seconds):
        self.room.wait(seconds)

    @rule(doer=any_of, wrong_by=st.sampled_from((0, -100, -HOUR, HOUR, YEAR, -YEAR)))
    def set_a_clock(self, doer, wrong_by):
        self.pick(doer).wrong_by = wrong_by

    @rule(doer=any_of)
    def restart(self, doer):
        device = self.pick(doer)
        was = open_questions(device)
        assert open_questions(device.restart()) == was

    @rule(doer=any_of)
    def lose_a_code(self, doer):
        self.code_of(self.pick(doer))

    @rule(code=st.integers(0, 200), doer=any_of, by_camera=st.booleans())
    def hand_over_an_old_code(self, code, doer, by_camera):
        text = self.codes[code % len(self.codes)]
        is_party = isinstance(read(text), PartyCode)
        self.hand(text, self.pick(doer) if is_party else self.host, by_camera)

    @rule(doer=any_of, by_camera=st.booleans(), choice=any_of)
    def scan_a_phone(self, doer, by_camera, choice):
        self.hand(self.code_of(self.pick(doer)), self.host, by_camera, choice)

    @rule(doer=any_of, by_camera=st.booleans())
    def scan_the_host(self, doer, by_camera):
        self.hand(self.code_of(self.host), self.devices[doer % len(self.devices)], by_camera)

    @rule(doer=any_of, who=players, choice=any_of, steps=st.lists(any_of, min_size=2, max_size=5))
    def go_back_and_forth(self, doer, who, choice, steps):
        """One phone and the host, whose scans and undos would seldom meet by chance."""
        self.give(doer)
        self.mark_along(who, [doer])
        self.scan_a_phone(doer, True, choice)
        for step in steps:
            (
                lambda: self.undo(0, 1),
                lambda: self.undo(doer, 2),
                lambda: self.redo(doer),
                lambda: self.hand(self.code_of(self.host), self.pick(doer), True),
                lambda: self.scan_a_phone(doer, True, choice),
            )[step % 5]()

    @rule()
    def back_up(self):
        self.backups.append((self.host.export(), self.reign))

    @rule(backup=any_of, doer=any_of)
    def restore(self, backup, doer):
        (file, reign), device = self.backups[backup % len(self.backups)], self.pick(doer)
        if device is self.host and len(self.devices) < 7:
            self.devices.append(device := self.room.device())
        if device.scan(file).can_apply:
            self.host, self.reign = device, reign

    @rule(doer=any_of)
    def move_to_a_new_device(self, doer):
        old, new = self.pick(doer), self.room.device()
        new.scan(run(rescue(old.store)))
        assert open_questions(new) == open_questions(old)
        self.devices[self.devices.index(old)] = new
        self.host = new if old is self.host else self.host

    @rule(doer=any_of)
    def take_over(self, doer):
        if (device := self.pick(doer)) is self.host:
            return
        link = device.open.head.link
        last = self.shown[link.host, link.shown]
        unsent = past(last.phones, made_by(device))
        device.take_over()
        if not any(0 < each.voids <= phone_of(last.phones, each.writer).taken for each in unsent):
            assert purse(device.table) == purse(last.table) + gifts(unsent)
        self.host = device
        self.reign = Reign(purse(device.table), device.open.head.phones)

    def teardown(self):
        if not hasattr(self, "host"):
            return
        host, phones = self.host, [device for device in self.devices if device is not self.host]
        for phone in phones:
            phone.scan(host)
            host.scan(phone)
        self.check_that_all_agree(phones)
        self.check_the_journal()
        if host.open.questions:
            host.answer(lambda id: WAYS[id[1] % 2])
            self.check_that_all_agree(phones)
            self.check_the_journal()
        assert not host.open.volume.waiting

    def check_that_all_agree(self, phones):
        host, text = self.host, self.host.code()
        shown = secrecy.table_for_players(host.table)
        asked = [
            (each.happening.writer, each.seq) for each in waiting(host.open.volume.waiting.values())
        ]
        for phone in phones:
            phone.scan(text)
            assert (phone.table, phone.open.unsent) == (shown, 0)
            known = [(each.happening.writer, each.seq) for each in phone.open.volume.now.waiting]
            assert set(known) <= set(asked) if shown.hides_tracks else known == asked

    def check_the_journal(self):
        host = self.host
        events = past(
            self.reign.absorbed, [event for each in self.devices for event in made_by(each)]
        )
        assert purse(host.table) == self.reign.purse + gifts(events)

        entries = run(host.open.volume.entries())
        assert Stretch(None, tuple(entries)).folded()[-1].after == host.open.volume.now
        assert host.open.volume.waiting == {each.key: each for each in entries if each.is_waiting}
        filed = defaultdict(list)
        for entry in entries:
            filed[entry.writer, entry.seq].append(entry)
        undone = {(event.writer, event.voids) for event in events}
        for event in events:
            copies = filed[event.writer, event.seq]
            # A newcomer may have turned out to be somebody else.
            kinds = {tuple(map(type, entry.changes)) for entry in copies}
            assert kinds == {tuple(map(type, event.changes))}
            standing = sum(not entry.void for entry in copies)
            assert standing == ((event.writer, event.seq) not in undone)
        assert all(record.line for record in host.history())
        assert not any("damaged" in notice for each in self.devices for notice in each.open.notices)


TestCampaigns = seed(int(os.environ.get("WAYWORN_SEED", "1")))(Campaign).TestCase
TestCampaigns.settings = settings(
    max_examples=int(os.environ.get("WAYWORN_HISTORIES", "60")),
    stateful_step_count=40,
    deadline=None,
    database=None,
    phases=(Phase.generate,),
    suppress_health_check=list(HealthCheck),
)
