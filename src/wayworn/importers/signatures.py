"""Files that are picked by mistake, known by how they start, and what to do instead."""

import re

_SAVE_AS = "Save a food list from your spreadsheet as CSV, or copy its cells and paste them."
_SCAN = "To read a QR code in it, choose Scan code, then Use a photo."
_ZIP = b"PK\x03\x04"
# A zip holds the names of its parts unpacked: these are Excel's, LibreOffice's and Numbers'.
_WORKBOOK_PARTS = (b"xl/workbook.", b"opendocument.spreadsheet", b"Index/Tables/")
_DOCUMENT_PARTS = (b"word/document.", b"opendocument.text")
_ADVICE = {
    rb"%PDF-": "This is a PDF, which Wayworn cannot read.",
    rb"\x00...ftyp(hei[cxms]|hev[cx]|m[is]f1)": f"This is a HEIC photo. {_SCAN}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\x00...ftypavif": f"This is a picture. {_SCAN}",
    rb"\x00...ftyp": "This is a video or a sound, which Wayworn cannot read.",
    rb"PK\x03\x04|PK\x05\x06": "This is a zip archive. Unpack it, and choose a file from inside.",
    rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a": "This is an archive. Unpack it, and choose a file inside.",
    rb"\xd0\xcf\x11\xe0": f"This is an old Office workbook or document. {_SAVE_AS}",
    rb"\{\\rtf": "This is rich text. Save it as plain text, or copy its text and paste it.",
}


def advice_for(content: bytes) -> str:
    """Empty unless this is a kind of file that Wayworn does not read."""
    if content.startswith(_ZIP):
        if any(part in content for part in _WORKBOOK_PARTS):
            return f"This is a workbook. {_SAVE_AS}"
        if any(part in content for part in _DOCUMENT_PARTS):
            return "This is a word processor's document. Copy its text or table, and paste it."
    return next((say for start, say in _ADVICE.items() if re.match(start, content, re.DOTALL)), "")
