"""Any code or Wayworn file, as it was scanned, pasted or picked. Only a WaywornError comes out."""

import json

from wayworn.app.starters import starter_pantry
from wayworn.errors import WaywornError
from wayworn.sync import codes, files
from wayworn.sync.frames import NotOurs

__all__ = ["MOST_BYTES", "Incoming", "NotOurs", "read"]

MOST_BYTES = 200_000_000

Incoming = codes.Code | files.Backup | files.Rescue


def read(content: bytes | str) -> Incoming:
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
        return codes.from_text(text, starter_pantry())
    if isinstance(document, dict) and "wayworn" in document:
        return files.from_document(document)
    raise NotOurs("That is not a Wayworn code or file.")


def _where(fault: ValueError) -> str:
    if isinstance(fault, json.JSONDecodeError):
        return f"its JSON breaks off at line {fault.lineno:,}, column {fault.colno:,}"
    return "it is not UTF-8" if isinstance(fault, UnicodeError) else "a number in it is too long"
