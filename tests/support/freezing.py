"""Makes the samples of the format that is not yet released, and its table of wire numbers.

python -m tests.support.freezing
"""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Literal, get_args, get_origin

from tests.support import expedition_sample
from tests.support.devices import Room, run
from tests.support.schema import backup_schema, laid_out
from wayworn.app.shelf import rescue
from wayworn.formats import codec, codes, frames, vocabulary
from wayworn.formats.files import Cover
from wayworn.formats.messages import PartyCode, PlayerCode
from wayworn.rules.fields import Sort, Wire, mark_on
from wayworn.storage.bulk import Part
from wayworn.storage.catalogue import Listing
from wayworn.storage.volume import Head, UndoRecord
from wayworn.table.journal import Digest
from wayworn.table.kit import Kit

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples" / f"format-{frames.VERSION}"
CAMPAIGNS = ("vigil", "desperation", "sleepless", "secret")
IN_CODES = (PartyCode, PlayerCode, Kit)


def records_within(*roots):
    """Every class that is stored inside these, by a name that outlasts a move or a renaming."""
    names = {
        member: f"{base.__name__} {name}"
        for base, (_, members) in codec.FAMILIES.items()
        for name, member in members.items()
    }
    found, waiting = {}, list(roots)
    for kind in waiting:
        if (get_origin(kind) or kind) in codec.FAMILIES:
            waiting += codec.FAMILIES[get_origin(kind) or kind][1].values()
        elif isinstance(kind, type) and is_dataclass(kind):
            if (name := names.get(kind, kind.__name__)) not in found:
                found[name] = kind
                waiting += [field.type for field in fields(kind)]
        else:
            waiting += get_args(kind)
    return found


def choices_in(kind):
    inner = [choice for each in get_args(kind) for choice in choices_in(each)]
    return list(get_args(kind)) if get_origin(kind) is Literal else inner


def wire_table():
    """All that stored data leans on, as lines. A later release may add some, and lose none."""
    lines = [
        f"{tag} {number}: {name}"
        for tag, of in codes.NUMBERS.items()
        for name, number in of.items()
    ]
    lines += [f"word {number}: {word}" for number, word in enumerate(vocabulary.WORDS)]
    lines += [f"food {number}: {[*food.values()]}" for number, food in enumerate(vocabulary.FOODS)]
    lines.append(f"dictionary: {len(vocabulary.DICTIONARY)} bytes")
    for name, kind in records_within(
        *IN_CODES, Cover, Head, UndoRecord, Listing, Digest, Part
    ).items():
        absent = codec.absent_values(kind)
        lines += [] if absent else [f"{name} has no mask"]
        for field in fields(kind):
            wire, sort = mark_on(field.type, Wire), mark_on(field.type, Sort)
            about = [wire and f"number {wire.number}", sort and sort.name]
            about.append(f"absent {absent[field.name]!r}" if field.name in absent else "required")
            lines.append(f"{name}.{field.name}: {', '.join(filter(None, about))}")
            lines += [f"{name}.{field.name} may be {each!r}" for each in choices_in(field.type)]
    return sorted(lines)


def freeze():
    SAMPLES.mkdir(exist_ok=True)
    (SAMPLES / "wire.txt").write_text("\n".join(wire_table()) + "\n", "utf-8")
    (ROOT / "docs" / "backup.schema.json").write_text(laid_out(backup_schema()) + "\n")
    for part, content in expedition_sample.files().items():
        (SAMPLES / f"expedition-{part}").write_bytes(content)
    for name in CAMPAIGNS:
        old = SAMPLES.with_name("format-1") / f"full-{name}-"
        room = Room()
        room.time = json.loads(Path(f"{old}expected.json").read_bytes())["time"]
        gm, phone = (
            room.device(json.loads(Path(f"{old}{part}.json").read_bytes())["records"])
            for part in ("store", "phone-store")
        )
        party, player = gm.outgoing(), phone.outgoing()
        made = {
            "party.txt": party.text.encode(),
            "party.json": party.file.content,
            "player.txt": player.text.encode(),
            "player.json": player.file.content,
            "backup.json": gm.export(),
            "store.json": run(rescue(gm.store)),
            "phone-store.json": run(rescue(phone.store)),
        }
        for part, content in made.items():
            (SAMPLES / f"full-{name}-{part}").write_bytes(content)


if __name__ == "__main__":
    freeze()
