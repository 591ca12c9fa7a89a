"""Other tools' question banks, in and out."""

from .recognition import is_foreign, read_foreign

__all__ = ["is_foreign", "read_foreign"]
