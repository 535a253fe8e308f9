"""Shortens the launch by putting off slow imports that a library makes and seldom needs."""

import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any


@contextmanager
def lazy_import(name: str, *functions: str) -> Iterator[None]:
    """Makes `import name` within the block give a stand-in, which loads the module on first use.

    Each of `functions` can be imported from the stand-in, and loads the module only when called.
    `importlib.util.LazyLoader` will not do, since any import statement makes it load the module.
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
