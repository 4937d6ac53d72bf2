"""The one way in for any file or pasted text. What it holds decides its kind, never its name."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from wayworn.errors import WaywornError
from wayworn.formats import codes, files
from wayworn.formats.frames import ALink, NotOurs
from wayworn.formats.messages import Code
from wayworn.importers.actor import Actor
from wayworn.importers.cells import tidy
from wayworn.importers.food_list import MOST_CHARACTERS, FoodList, NoHeader, read_food_list
from wayworn.importers.foundry import is_foundry, read_actor
from wayworn.importers.signatures import advice_for
from wayworn.importers.text import READ_AS_WESTERN, Decoded, decoded

Ours = Code | files.Backup | files.Rescue
Readable = Ours | Actor | FoodList

# Only a backup can be larger. The largest actors are about 2 MB.
MOST_FOREIGN_BYTES = 20_000_000
OUR_MARK = '"wayworn"'
OUR_KEY = re.compile(rf"{OUR_MARK}\s*:")
# Chat programs keep JSON whole between these.
FENCED = re.compile(r"\s*```\w*\s*(\{.*\})\s*```\s*", re.DOTALL)
FOREIGN = "This is not a Wayworn file or code, a Foundry actor or a food list"


def read_anything(content: bytes | str, name: str, coin: str | None = None) -> Readable:
    """`name` only starts the message of an error. `coin` is the open table's only coin."""
    try:
        return _read(content, coin)
    except WaywornError as fault:
        raise WaywornError(f"{tidy(name)}: {fault}" if name else str(fault)) from None


def read(content: bytes | str) -> Ours:
    """A code or a Wayworn file, however it was saved or pasted. Only a WaywornError comes out."""
    return _ours(_text_of(content).text)


def _text_of(content: bytes | str) -> Decoded:
    if len(content) > files.MOST_BYTES and not files.starts_as_rescue(content):
        raise WaywornError(f"That is too large: the limit is {files.MOST_BYTES // 1_000_000} MB.")
    if isinstance(content, str):
        return Decoded(content.encode(errors="replace").decode().removeprefix("\ufeff"))
    if advice := advice_for(content):
        raise NotOurs(advice)
    return decoded(content)


def _read(content: bytes | str, coin: str | None) -> Readable:
    file = _text_of(content)
    if fenced := FENCED.fullmatch(file.text):
        file = replace(file, text=fenced[1])
    text = file.text
    if len(content) > MOST_FOREIGN_BYTES and OUR_MARK not in text:
        raise WaywornError(f"Only a Wayworn backup may be over {MOST_FOREIGN_BYTES // 10**6} MB.")
    try:
        found = _ours(text)
        if file.is_western and isinstance(found, files.Backup):
            return replace(found, cautions=(READ_AS_WESTERN,))
        return found
    except ALink:
        raise
    except NotOurs:
        return _foreign(file, coin)
    except WaywornError:
        # A food list that mentions the app's name looks like a broken code.
        if len(text) <= MOST_CHARACTERS and "{" not in text[:20] and not OUR_KEY.search(text):
            with suppress(NoHeader):
                return _food_list(file, coin)
        raise


def _ours(text: str) -> Ours:
    try:
        document = json.loads(text)
    except RecursionError:
        raise WaywornError("That file is nested far more deeply than any Wayworn reads.") from None
    except ValueError as fault:
        if OUR_MARK in text:
            raise WaywornError(f"This file is cut short or damaged: {_where(fault)}.") from None
        return codes.from_text(text)
    if isinstance(document, dict) and "wayworn" in document:
        return files.from_document(document)
    raise NotOurs


def _where(fault: ValueError) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"its JSON breaks off at line {fault.lineno:,}, column {fault.colno:,}"
    return "a number in it is too long"


def _foreign(file: Decoded, coin: str | None) -> Actor | FoodList:
    start = file.text.lstrip()[:1]
    if not start:
        raise WaywornError("This is empty.")
    if start == "{":
        actor = _actor(file.text)
        return replace(actor, notes=(READ_AS_WESTERN,) * file.is_western + actor.notes)
    try:
        return _food_list(file, coin)
    except NoHeader:
        raise WaywornError(f'{FOREIGN} under a header row with a "name" column.') from None


def _food_list(file: Decoded, coin: str | None) -> FoodList:
    return replace(read_food_list(file.text, coin), is_western=file.is_western)


def _actor(text: str) -> Actor:
    try:
        data = json.loads(text)
    except json.JSONDecodeError as fault:
        where = f"line {fault.lineno}, column {fault.colno}"
        raise WaywornError(f"The JSON is cut short or damaged at {where}.") from None
    except (RecursionError, ValueError):
        raise WaywornError("The JSON is nested too deeply, or holds too long a number.") from None
    if not is_foundry(data):
        raise WaywornError(f"{FOREIGN}.")
    return read_actor(data)
