"""Keyword arguments as the library's flags. The library declares them, checks them and words their help."""

import inspect
import os
import textwrap
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from mlpviz import _core

type Flags = list[tuple[str, str]]

# What stands between the items of a list, where it is no comma.
_SEPARATORS = {"size": "x", "range": "..", "vary": ";"}


def keyword(flag: str) -> str:
    return flag.replace("-", "_")


def _text(value: object, separator: str = ",") -> str:
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, Iterable):
        items = [_text(item) for item in value]
        # Without a semicolon, the one value 8,8 of a sweep would be two.
        return separator.join(items) + (";" if separator == ";" and len(items) == 1 else "") or "none"
    return "none" if value is None else str(value)


def flags_of(settings: Mapping[str, object]) -> Flags:
    """None leaves a setting to its default, and a dictionary gives a flag NAME=VALUE for each of its items."""
    flags = []
    for key, value in settings.items():
        flag, separator = key.replace("_", "-"), _SEPARATORS.get(key, ",")
        if isinstance(value, Mapping) and key not in {*_REPEATABLE, "stop"}:
            raise ValueError(f"--{flag} takes a value or a list, and no dictionary")
        if isinstance(value, Mapping):
            flags += [(flag, f"{name}={_text(item, separator)}") for name, item in value.items()]
        elif isinstance(value, list | tuple) and key in _REPEATABLE:
            flags += [(flag, _text(item)) for item in value]
        elif isinstance(value, range) and key == "seeds" and value.step == 1 and value:
            flags.append((flag, f"{value[0]}..{value[-1]}"))
        elif value is not None:
            flags.append((flag, _text(value, separator)))
    return flags


def takes[Function: Callable[..., object]](options: Iterable[_core.OptionInfo]) -> Callable[[Function], Function]:
    """Spells a function's **settings out in its signature and its help."""

    def describe(function: Function) -> Function:
        signature = inspect.signature(function)
        parameters = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
        lines = [inspect.cleandoc(function.__doc__ or ""), "", "Settings", "--------"]
        for option in options:
            parameters.append(inspect.Parameter(keyword(option.name), inspect.Parameter.KEYWORD_ONLY, default=None))
            named = f" Names: {', '.join(option.words)}." if "|".join(option.words) not in option.placeholder else ""
            lines.append(f"{keyword(option.name)} : {option.placeholder or 'bool'}")
            lines += textwrap.wrap(option.help + named, 100, initial_indent="    ", subsequent_indent="    ")
        function.__doc__ = "\n".join(lines)
        function.__dict__["__signature__"] = signature.replace(parameters=parameters)
        return function

    return describe


_REPEATABLE = {keyword(option.name) for option in _core.sweep_options() + _core.film_options() if option.repeatable}
