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
# Deflate, with no header or checksum.
RAW = -15
# Ends each text, and the texts as a whole. UTF-8 uses neither byte.
END_OF_TEXT, END_OF_TEXTS = b"\xfe", b"\xff"


def dictionary(pantry: Sequence[Food]) -> bytes:
    """Words for deflate to refer back to: a table's own foods are named much like these."""
    names = [food.name for food in pantry] + ["overburdened", "heavy_armour", "fatigue", "sentry"]
    return b"".join(name.encode() + END_OF_TEXT for name in names)


def to_text(code: Code, pantry: Sequence[Food]) -> str:
    """Both ends know the starter `pantry`, so its foods travel as numbers."""
    texts, numbers = packing.pack(code, pantry)
    words = b"".join(text.encode() + END_OF_TEXT for text in texts) + END_OF_TEXTS
    figures = b"".join(map(msgpack.Packer().pack, numbers))
    if len(words) + len(figures) > MOST_INFLATED:
        raise WaywornError("This is too much for a code. Export it as a file.")
    deflater = zlib.compressobj(9, wbits=RAW, zdict=dictionary(pantry))
    # Each part gets a block, and so a Huffman code, of its own.
    body = deflater.compress(words) + deflater.flush(zlib.Z_BLOCK)
    body += deflater.compress(figures) + deflater.flush()
    return frames.to_text(bytes([KINDS.index(type(code))]) + body)


def from_text(text: str, pantry: Sequence[Food]) -> Code:
    payload = frames.from_text(text)
    try:
        kind, inflater = KINDS[payload[0]], zlib.decompressobj(RAW, dictionary(pantry))
        packed = inflater.decompress(payload[1:], MOST_INFLATED + 1)
        if len(packed) > MOST_INFLATED:
            raise WaywornError(f"it unpacks to more than {MOST_INFLATED:,} bytes.")
        words, _, figures = packed.partition(END_OF_TEXTS)
        texts = (text.decode() for text in words.split(END_OF_TEXT)[:-1])
        numbers = msgpack.Unpacker(max_array_len=0, max_map_len=0, max_ext_len=0, max_str_len=0)
        numbers.feed(figures)
        code: Code = codec.load(packing.unpack(texts, numbers, kind, pantry), kind)
        return code
    except WaywornError as fault:
        raise WaywornError(f"This code cannot be used: {fault}") from None
    except (zlib.error, ValueError, IndexError, msgpack.UnpackException):
        raise WaywornError("This code is damaged: its contents make no sense.") from None
