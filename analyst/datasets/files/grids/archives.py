"""What a damaged archive raises, which depends on where the damage is."""

import zipfile
import zlib
from xml.etree.ElementTree import ParseError

DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeDecodeError, ParseError)
