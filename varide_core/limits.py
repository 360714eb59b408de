"""Input past these limits is refused. docs/formats.md states them for users."""

FILE_BYTES = 500_000_000
RAW_CHARACTERS = 20_000_000
SENTENCE_WORDS = 5_000
MWE_WORDS = 100
ARCHIVE_FILES = 5_000
XML_DEPTH = 256  # libxml2's own limit
