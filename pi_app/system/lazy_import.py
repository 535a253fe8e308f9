"""Puts off the import of a module that a library names but that we never make it use."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any


@contextmanager
def lazy_import(name: str, *functions: str) -> Iterator[None]:
    """Makes `import name` within the block give a stand-in, which imports it on first use.

    `from name import function` is no use yet, for the functions that are listed: a call is.
    `importlib.util.LazyLoader` cannot do this: an import statement already counts as a use there.
    """
    if name in sys.modules:
        yield
        return
    sys.modules[name] = stand_in = _StandIn(name)
    for function in functions:
        setattr(stand_in, function, stand_in.forwarder(function))
    package, _, child = name.rpartition(".")
    if package:  # where `import package.child` looks, until the real import replaces it
        setattr(importlib.import_module(package), child, stand_in)
    try:
        yield
    finally:
        stand_in.step_aside()


class _StandIn(ModuleType):
    def step_aside(self) -> None:
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]

    def forwarder(self, function: str) -> Callable[..., Any]:
        return lambda *args, **kwargs: self.__getattr__(function)(*args, **kwargs)

    def __getattr__(self, attribute: str) -> Any:
        if attribute == "__path__":  # every `from` statement asks for it
            raise AttributeError(attribute)
        self.step_aside()
        return getattr(importlib.import_module(self.__name__), attribute)
