"""One reader for every verb: any supported source to columns of strings, and those to responses."""

from dissoi.reading.rows import read_responses
from dissoi.reading.table import Source, read_table

__all__ = ["Source", "read_responses", "read_table"]
