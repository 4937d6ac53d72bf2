"""Party and player codes as text, and back."""

import zlib
from collections.abc import Sequence

import msgpack

from wayworn.errors import WaywornError
from wayworn.rules.food import Food
from wayworn.sync import frames, packing
from wayworn.sync.messages import PartyCode, PlayerCode
from wayworn.table import codec

Code = PartyCode | PlayerCode

# A payload's first byte is its kind's place here.
KINDS: tuple[type[Code], ...] = (PartyCode, PlayerCode)
MOST_INFLATED = 1_000_000


def to_text(code: Code, pantry: Sequence[Food]) -> str:
    """Both ends know the starter `pantry`, so its foods travel as numbers."""
    packer = msgpack.Packer()
    packed = b"".join(packer.pack(value) for value in packing.pack(code, pantry))
    if len(packed) > MOST_INFLATED:
        raise WaywornError("This is too much for a code. Export it as a file.")
    return frames.to_text(bytes([KINDS.index(type(code))]) + zlib.compress(packed, 9, wbits=-15))


def from_text(text: str, pantry: Sequence[Food]) -> Code:
    payload = frames.from_text(text)
    try:
        inflater = zlib.decompressobj(wbits=-15)
        packed = inflater.decompress(payload[1:], MOST_INFLATED + 1)
        if len(packed) > MOST_INFLATED:
            raise WaywornError(f"it unpacks to more than {MOST_INFLATED:,} bytes.")
        values = msgpack.Unpacker(max_array_len=0, max_map_len=0, max_ext_len=0, max_bin_len=0)
        values.feed(packed)
        kind = KINDS[payload[0]]
        code: Code = codec.load(packing.unpack(values, kind, pantry), kind)
    except WaywornError as fault:
        raise WaywornError(f"This code cannot be used: {fault}") from None
    except (zlib.error, ValueError, IndexError, msgpack.UnpackException):
        raise WaywornError("This code is damaged: its contents make no sense.") from None
    return code
