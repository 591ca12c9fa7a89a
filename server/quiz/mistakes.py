"""Pydantic's complaints about an item, in words for its author."""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic_core import ErrorDetails


def suggestion(word: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = get_close_matches(word, names, n=1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(names)}."


def reason(error: ErrorDetails) -> str:
    """The complaint without its place."""
    match error["type"]:
        case "value_error" | "assertion_error":
            return str(error["ctx"]["error"])
        case "missing":
            return "This is needed."
        case "extra_forbidden":
            return "There is no such setting."
        case "tuple_type" | "list_type":
            return "This must be a list, such as [a, b]."
        case "dict_type" | "model_type":
            return "This must be names with values, such as {name: 1}."
        case "string_type":
            return "This must be text. Put it in 'single quotes'."
        case "float_parsing" | "float_type":
            return "This must be a number, such as 1.5."
        case "int_parsing" | "int_type" | "int_from_float":
            return "This must be a whole number, such as 30."
        case "bool_parsing" | "bool_type":
            return "This must be true or false."
        case "too_short":
            return f"Give at least {error['ctx']['min_length']}."
        case "too_long":
            return f"Give at most {error['ctx']['max_length']}."
        case "string_too_short":
            return "This must not be empty."
    return error["msg"].replace("Input should", "This must").rstrip(".") + "."
