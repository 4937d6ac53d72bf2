"""A filing as the GM is shown it, and the GM's answers to the questions that it left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from wayworn.app.open_table import OpenTable
from wayworn.app.receive.differences import compared, shortened
from wayworn.app.receive.plan import Pair, Plan, Question, Received, Result, Said
from wayworn.app.shelf import Shelf
from wayworn.errors import WaywornError
from wayworn.formats.messages import Phones, phone_of
from wayworn.merge import questions
from wayworn.merge.filing import UNDONE, Filing
from wayworn.merge.pairing import NEAR_FOR_RESTS
from wayworn.merge.questions import Answers, Match
from wayworn.progress import Progress
from wayworn.rules.words import counted, listed
from wayworn.storage.records import Batch
from wayworn.storage.volume import DAMAGED, Head, UndoRecord, Volume, brief
from wayworn.table.changes.party import Joined
from wayworn.table.changes.rations import NEED_WORDS, DaysFare, WentWithout
from wayworn.table.changes.track import Fell
from wayworn.table.journal import MOST_VERDICTS, Entry, Folded, Happening, Stretch, gist, key_at
from wayworn.table.state import Table

# Each question is worked out both ways, so only so many are shown at a time.
MOST_QUESTIONS = 8
MOST_PAIRS = 40


@dataclass(frozen=True)
class Revision:
    """A stretch of a host's journal, ending in one new entry, and a filing that revises it."""

    head: Head
    stretch: Stretch
    folds: Sequence[Folded]
    filing: Filing

    @classmethod
    def of(cls, head: Head, stretch: Stretch) -> "Revision":
        head, last = head.next_entry()
        if not (folds := stretch.amended([last]).folded()):
            raise WaywornError(DAMAGED)
        return cls(head, stretch, folds, Filing(folds))

    def with_answers(self, answers: Answers) -> "Revision":
        return replace(self, filing=self.filing.copy().answer(answers)) if answers else self

    def head_after(self) -> Head:
        """With what each phone is to be told."""
        phones = {each.writer: each for each in self.head.phones}
        told = {
            writer: {each.seq: each for each in phone.verdicts} for writer, phone in phones.items()
        }
        for _, folded in self.filing.rewritten():
            if folded.entry.from_guest and (verdicts := told.get(folded.entry.writer)) is not None:
                verdicts.pop(folded.entry.seq, None)
                verdicts |= {found.seq: found for found in [questions.verdict(folded)] if found}
        for writer, phone in phones.items():
            aliases = (*phone.aliases, *(alias for w, alias in self.filing.aliases if w == writer))
            now = replace(
                phone, verdicts=tuple(told[writer].values())[-MOST_VERDICTS:], aliases=aliases
            )
            phones[writer] = phone if now == phone else replace(now, judged=self.head.latest)
        head = replace(self.head, entries=self.filing.last_number, phones=tuple(phones.values()))
        # A phone that took over may itself play a newcomer who was not new.
        same = (alias.now for _, alias in self.filing.aliases if alias.was == head.playing)
        return replace(head, playing=next(same, head.playing))

    def entries(self, line: str) -> list[Entry]:
        last = replace(self.folds[-1].entry, note=brief(line))
        return [last, *(folded.entry for _, folded in self.filing.rewritten())]

    async def save(self, volume: Volume, line: str) -> None:
        """As one step of Undo."""
        batch, rewritten = Batch(), list(self.filing.rewritten())
        added = tuple(
            folded.entry.key for was, folded in rewritten if not (was or folded.entry.void)
        )
        undo = UndoRecord(
            line, added, tuple(was for was, _ in rewritten if was), volume.head.phones
        )
        head = volume.undoable(batch, self.head_after(), undo)
        await volume.save(batch, head, self.entries(line), self.stretch)

    def lines(self, keys: Iterable[str]) -> list[str]:
        wanted = set(keys)
        found = [each for each in self.filing.folds if each.entry.key in wanted]
        found = [each for each in found if each.entry.changes or each.entry.note != UNDONE]
        return shortened(found, lambda each: "Undone: " * each.entry.void + each.line)

    def warnings(self) -> list[str]:
        return warnings(self.folds, self.filing)

    def questions(self, among: Iterable[str] | None = None) -> tuple[tuple[Question, ...], int]:
        """The first few open questions that touch these entries, and how many more there are."""
        open = questions.grouped(each.entry for each in self.filing.folds if each.entry.is_waiting)
        if among is not None:
            keys = set(among)
            open = [group for group in open if any(match.entry.key in keys for match in group)]
        return tuple(map(self._question, open[:MOST_QUESTIONS])), max(0, len(open) - MOST_QUESTIONS)

    def pairs(self, keys: Iterable[str]) -> tuple[Pair, ...]:
        """The last few pairs among these entries that are counted once."""
        wanted = set(keys)
        entries = (each.entry for each in self.filing.folds if each.entry.key in wanted)
        return tuple(self._pairs(list(questions.matches(entries, "echo"))[-MOST_PAIRS:]))

    def _question(self, group: Sequence[Match]) -> Question:
        ids, change, table = [each.id for each in group], group[0].change, self.filing.table
        once, both = (self.filing.copy().answer(dict.fromkeys(ids, way)) for way in questions.WAYS)
        labels, name = ("Count once", "Count both"), table.called(group[0].who)
        title = f"{name}: the same as before, or another?"
        if isinstance(change, Joined):
            title = f"Two are called {change.character.name}. The same one?"
        elif isinstance(change, WentWithout):
            days = counted(sum(len(each.cuts) for each in group), "day")
            is_food = change.need == "food"
            found = "were rations" if is_food else "was water"
            title = f"{name} went without for {days}, but a phone shows that there {found}"
            labels = "They ate" if is_food else "They drank", "They went without"
        results = (
            Result(
                label,
                _values(other.table, filing.table),
                tuple(warnings(self.filing.folds, filing)),
            )
            for label, filing, other in zip(labels, (once, both), (both, once), strict=True)
        )
        return Question(title, tuple(self._pairs(group)), *results)

    def _pairs(self, matches: Sequence[Match]) -> Iterator[Pair]:
        table, now = self.filing.table, self.folds[-1].entry
        folds = {each.entry.key: each for each in self.filing.folds} if matches else {}

        def said(changes: Iterable[Happening], time: int) -> Said:
            found = list(changes)
            text = listed([*dict.fromkeys(gist(each.change, table) for each in found)])
            return Said(_device(found[0].writer, self.head.phones, table), text, time)

        for match in matches:
            entry, theirs = match.entry, []
            for cut in match.cuts:
                partner = folds.get(cut.partner)
                if partner and cut.partner_change < len(partner.entry.changes):
                    by, change = partner.entry, partner.entry.meant(cut.partner_change)
                    other = Happening(change, by.at, by.writer * by.from_guest)
                    theirs.append(said([other], 0 if by.untimed else by.time))
                elif cut.other:
                    theirs.append(
                        said([cut.other], max(0, now.time - (now.at - cut.other.at) * 1000))
                    )
            writer = entry.writer * entry.from_guest
            mine = [Happening(entry.meant(cut.change), entry.at, writer) for cut in match.cuts]
            yield Pair(match.id, said(mine, 0 if entry.untimed else entry.time), tuple(theirs))


def _device(writer: int, phones: Phones, table: Table) -> str:
    if not writer:
        return "The GM"
    player = table.find(phone_of(phones, writer).playing)
    return f"{player.name}'s phone" if player else "A phone"


def _values(other: Table, table: Table) -> tuple[str, ...]:
    """How a table stands, wherever it differs from the other."""
    found = [each for each in compared(other, table) if each.new is not None]
    lines = tuple(f"{e.what}: {e.new}" if e.old is not None else e.line for e in found[:6])
    return lines or (("Nobody joins",) if other != table else ("It comes to the same",))


def warnings(were: Sequence[Folded], filing: Filing) -> list[str]:
    """What will not count, and what the GM will have to decide."""
    before, after = were[-1].after.table, filing.table
    rules, word = after.rules, after.rules.fall_word
    known = {(f.entry.key, n) for f in were for n, step in f.steps.items() if step.refusal}
    refused = [
        s
        for f in filing.folds
        for n, s in f.steps.items()
        if s.refusal and (f.entry.key, n) not in known
    ]
    brink = {each.id for each in before.characters if rules.at_brink(each.track)}
    return [
        *shortened(refused, lambda s: f"{gist(s.change, s.before)}: not counted. {s.refusal}"),
        *(
            f"This brings {each.name} to the point of {word}. That is for you to decide."
            for each in after.characters
            if rules.at_brink(each.track) and each.id not in brink
        ),
        *(
            f"{after.called(who)} would not have come to {word}. It stands, unless you spare them."
            for who in sorted(_needless(filing.folds) - _needless(were))
        ),
        *(
            f"{after.called(who)} stays down whatever the phone recorded, unless you spare them."
            for who in filing.kept_down
        ),
        *(
            f"This leaves {after.called(who)} with no {word} on {counted(days, 'more day')}."
            for (who, word), days in (_hunger(filing.folds) - _hunger(were)).items()
        ),
        *(
            f"{told}: undone on a phone, which takes back your record of it too."
            for _, told in sorted(_taken_back(filing.folds) - _taken_back(were))
        ),
    ]


def _hunger(folds: Sequence[Folded]) -> Counter[tuple[int, str]]:
    steps = ((s.change, s) for each in folds if not each.entry.from_guest for s in each.done)
    days = ((day, s) for day, s in steps if isinstance(day, DaysFare))
    unfed = (day for day, s in days if day.is_hunger(s.before, s.after))
    return Counter((day.who, NEED_WORDS[day.need]) for day in unfed)


def _taken_back(folds: Sequence[Folded]) -> set[tuple[str, str]]:
    return {
        (each.entry.key, gist(each.entry.meant(cut.change), each.after.table))
        for each in folds
        for cut in each.entry.cuts
        if cut.why == "undone" and not each.entry.from_guest
    }


def _needless(folds: Sequence[Folded]) -> set[int]:
    """Those who fell without being at the brink."""
    steps = (step for each in folds for step in each.steps.values() if not step.refusal)
    falls = ((s.before, s.before.find(s.change.who)) for s in steps if isinstance(s.change, Fell))
    return {who.id for was, who in falls if who and not was.rules.at_brink(who.track)}


@dataclass(frozen=True)
class Review(Received):
    """The open questions, and what the last round took. Its plan is applied with answers."""

    table_id: str = ""

    async def look(self, shelf: Shelf, answers: Answers) -> Plan:
        table = await shelf.peek(self.table_id)
        volume, scans = table.volume, table.round.stored(table.head.phones)
        taken = [key for scan in scans for key in scan.keys]
        first = min((*volume.waiting, *taken), default=key_at(volume.head.latest))
        # From far enough back to hold the partners of sure pairs.
        first = key_at(int(first.partition(".")[0]) - NEAR_FOR_RESTS)
        revision = Revision.of(volume.ticked(), await volume.stretch(first))
        asked, more = revision.questions()
        warned = tuple(warning for scan in scans for warning in scan.warnings)
        lines, pairs = tuple(revision.lines(taken)), revision.pairs(taken)
        return Plan("answers", "", lines, warned, True, asked, more, pairs, work=revision)

    async def take(self, shelf: Shelf, plan: Plan, progress: Progress | None) -> OpenTable:
        table, revision = await shelf.peek(self.table_id), plan.work
        assert isinstance(revision, Revision)
        revision = revision.with_answers(plan.answers)
        if revision.filing.touched:
            await revision.save(table.volume, _told(plan))
        return table


def _told(plan: Plan) -> str:
    for question in plan.questions:
        if pair := next((each for each in question.pairs if each.id in plan.answers), None):
            result = question.once if plan.answers[pair.id] == "once" else question.both
            return f"Answered “{result.label}”: {pair.mine.text}"
    split = (pair.mine.text for pair in plan.pairs if pair.id in plan.answers)
    return ": ".join(["Counted both", *split][:2])
