"""Text in any encoding as UTF-8, which pandas parses."""

import codecs
import re

from bs4 import UnicodeDammit

from ...errors import DataError
from ..questions import Question

_ENCODINGS = {"Unicode": "utf-8", "Western European": "cp1252", "Central European": "cp1250"}
_ENCODINGS |= {"Cyrillic": "cp1251", "Japanese": "cp932", "Chinese": "gb18030", "Korean": "cp949"}
_OTHER_FORMATS = {
    "an ARFF file, from Weka or OpenML": r"(?i)\s*+(%.*+\s++)*+@relation\s",
    "a web page or XML": r"(?i)\s*<(!doctype|html|\?xml|table)",
    "JSON": r'\s*\[?\s*\{\s*"',
    "a PDF or RTF document": r"%PDF|\{\\rtf",
    "binary data, or text that needs encoding=": r"(?s).{0,3}\0|(?>.*?[\x01-\x08\x0e-\x1a]){2}",
}


def as_utf8(content: bytes, name: str, encoding: str | None, notes: list[str]) -> bytes:
    utf8 = None
    if encoding is not None:
        try:
            text = content.decode(encoding)
        except (LookupError, TypeError, UnicodeError):
            message = f"{name!r} cannot be read with encoding={encoding!r}. Others: {_ENCODINGS}."
            raise Question(message, "encoding", dict(_ENCODINGS)) from None
    elif content in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        text = ""
    else:
        # A byte-order mark wins, then the first of these that fits. Latin-1 fits any bytes.
        decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252", "latin-1"])
        text = decoded.unicode_markup or ""
        utf8 = decoded.markup if decoded.original_encoding == "utf-8" else None
        if decoded.original_encoding in ("windows-1252", "latin-1"):
            notes.append(
                "The text was read as Windows-1252 (Western European). If letters look wrong, "
                "name the encoding, as in encoding='shift_jis'."
            )
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, text[:20_000]):
            raise DataError(f"{name!r} is not a table: it is {kind}. Export it as CSV or xlsx.")
    return utf8 or text.encode()
