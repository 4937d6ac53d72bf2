"""The one way in for any file or pasted text. What it holds decides its kind, never its name."""

import json
from contextlib import suppress

from wayworn.errors import WaywornError
from wayworn.formats import codes, files
from wayworn.formats.frames import NotOurs
from wayworn.formats.messages import Code
from wayworn.importers.actor import Actor
from wayworn.importers.cells import tidy
from wayworn.importers.food_list import MOST_CHARACTERS, FoodList, NoHeader, read_food_list
from wayworn.importers.foundry import is_foundry, read_actor

Ours = Code | files.Backup | files.Rescue
Readable = Ours | Actor | FoodList

MOST_BYTES = 200_000_000
# Only a backup can be larger. The largest actors are about 2 MB.
MOST_FOREIGN_BYTES = 20_000_000
OUR_MARKS = (b'"wayworn"', '"wayworn"'.encode("utf-16-le"))
PICTURES = (b"\x89PNG", b"\xff\xd8\xff")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SAVE_AS = 'Save a food list from your spreadsheet as "CSV UTF-8".'
FOREIGN = "This is not a Wayworn file or code, a Foundry actor or a food list"


def read_anything(content: bytes, name: str) -> Readable:
    """`name` only starts the message of an error."""
    try:
        return _read(content)
    except WaywornError as fault:
        raise WaywornError(f"{tidy(name)}: {fault}" if name else str(fault)) from None


def _read(content: bytes) -> Readable:
    if content.startswith(PICTURES):
        raise WaywornError("This is a picture. Choose it from Scan code to read its QR code.")
    if content.startswith(WORKBOOKS):
        raise WaywornError(f"This is a workbook or a zip archive. {SAVE_AS}")
    if MOST_FOREIGN_BYTES < len(content) <= MOST_BYTES and not any(m in content for m in OUR_MARKS):
        raise WaywornError(f"Only a Wayworn backup may be over {MOST_FOREIGN_BYTES // 10**6} MB.")
    try:
        return read(content)
    except NotOurs:
        return _foreign(content)
    except WaywornError:
        # A food list that mentions the app's name looks like a broken code.
        if len(content) <= MOST_CHARACTERS and b"{" not in content[:20]:
            with suppress(NoHeader, UnicodeDecodeError):
                return read_food_list(content.decode("utf-8-sig"))
        raise


def read(content: bytes | str) -> Ours:
    """A code or a Wayworn file, however it was saved or pasted. Only a WaywornError comes out."""
    if len(content) > MOST_BYTES:
        raise WaywornError(f"That is too large: the limit is {MOST_BYTES // 1_000_000} MB.")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        document = json.loads(data)
    except RecursionError:
        raise WaywornError("That file is nested far more deeply than any Wayworn reads.") from None
    except ValueError as fault:
        text = data.decode(errors="replace")
        if '"wayworn"' in text:
            raise WaywornError(f"This file is cut short or damaged: {_where(fault)}.") from None
        return codes.from_text(text)
    if isinstance(document, dict) and "wayworn" in document:
        return files.from_document(document)
    raise NotOurs("That is not a Wayworn code or file.")


def _where(fault: ValueError) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"its JSON breaks off at line {fault.lineno:,}, column {fault.colno:,}"
    return "it is not UTF-8" if isinstance(fault, UnicodeError) else "a number in it is too long"


def _foreign(content: bytes) -> Actor | FoodList:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as fault:
        line = content.count(b"\n", 0, fault.start) + 1
        raise WaywornError(f"Line {line} is not UTF-8 text. {SAVE_AS}") from None
    start = text.lstrip()[:1]
    if not start:
        raise WaywornError("This is empty.")
    if start == "{":
        return _actor(text)
    try:
        return read_food_list(text)
    except NoHeader:
        raise WaywornError(f'{FOREIGN} with a "name" column.') from None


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
