"""The one place where a file's bytes become text."""

from dataclasses import dataclass

from wayworn.errors import WaywornError

# What Excel's plain CSV is in Western Europe and the Americas. With other code pages allowed,
# a short list with one accented word is often taken for one of them.
WESTERN = "cp1252"
READ_AS_WESTERN = (
    "This file is not Unicode, and was read as Western European text. "
    'If a name looks wrong, save it as UTF-8 ("CSV UTF-8" in a spreadsheet) instead.'
)


@dataclass(frozen=True)
class Decoded:
    text: str
    # Any other local code page would have been read as this one.
    is_western: bool = False


def decoded(content: bytes) -> Decoded:
    # Imported here, so that launching does not pay for it.
    from charset_normalizer import from_bytes

    # With a sample this small, sound UTF-8 is never passed over for looking unlike a language.
    found = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=99.0,
        cp_isolation=["utf_8", "utf_16", "utf_32", WESTERN],
        preemptive_behaviour=False,
    ).best()
    if found is None:
        raise WaywornError("This is not text in Unicode or a Western European encoding.")
    return Decoded(str(found), found.encoding == WESTERN)
