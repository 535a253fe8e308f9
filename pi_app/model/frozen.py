"""Makes frozen dataclasses that cost next to nothing to import.

`@dataclass(frozen=True)` compiles six methods for each class, which would take a fifth of a launch.
Here only `__init__` is compiled, and only when it is first used.
"""

import sys
from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields, is_dataclass
from operator import attrgetter
from reprlib import recursive_repr
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """Works like `@dataclass(frozen=True)`, for a class whose fields all are plain arguments."""
    made: Any = cls
    # With no docstring, `dataclass` would ask for the signature of `__init__` to make one.
    made.__doc__ = made.__doc__ or made.__name__
    dataclass(init=False, repr=False, eq=False, frozen=is_dataclass(made))(made)
    params = made.__dataclass_params__  # read by a dataclass that extends it, and by libraries
    params.init = "__init__" not in vars(made)
    params.repr = params.eq = params.frozen = True
    compared = [each.name for each in fields(made) if each.compare]
    values: Callable[[object], object] = attrgetter(*compared) if compared else lambda _: ()

    def equal(self: object, other: object) -> Any:
        if type(other) is not type(self):
            return NotImplemented
        return self is other or values(self) == values(other)

    # A hash is that of a tuple, which `attrgetter` does not make of a single field.
    alone = len(compared) == 1
    methods = {
        "__init__": _InitOnFirstUse(made),
        "__eq__": equal,
        "__hash__": lambda self: hash((values(self),) if alone else values(self)),
        "__repr__": _describe,
    }
    for name, method in methods.items():
        if name not in vars(made):
            setattr(made, name, method)
    made.__setattr__, made.__delattr__ = _guard(made, "__setattr__"), _guard(made, "__delattr__")
    return cls


class _InitOnFirstUse:
    """Stands in for `__init__` until it is looked up, and then puts the real one in its place."""

    def __init__(self, cls: Any) -> None:
        self._cls = cls

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        init = self._cls.__init__ = _compile_init(self._cls)
        return init.__get__(instance, owner)


class _FromFactory:
    """The default of an argument whose field has a `default_factory`."""

    def __repr__(self) -> str:
        return "<factory>"


def _compile_init(cls: Any) -> Any:
    known: dict[str, Any] = {"_set": object.__setattr__, "_NEW": _FromFactory()}
    arguments, lines = ["self"], ["pass"]
    for each in fields(cls):
        name = argument = value = each.name
        if each.default_factory is not MISSING:
            known[f"_new_{name}"] = each.default_factory
            argument, value = f"{name}=_NEW", f"_new_{name}() if {name} is _NEW else {name}"
        elif each.default is not MISSING:
            known[f"_default_{name}"], argument = each.default, f"{name}=_default_{name}"
        arguments.append(argument)
        lines.append(f"_set(self, {name!r}, {value})")
    if hasattr(cls, "__post_init__"):
        lines.append("self.__post_init__()")
    source = (
        f"def make({', '.join(known)}):\n"
        f" def __init__({', '.join(arguments)}): {'; '.join(lines)}\n"
        " return __init__"
    )
    # Its globals are the class's, where `get_type_hints` looks for a name in quotes.
    scope: dict[str, Any] = {}
    exec(source, getattr(sys.modules.get(cls.__module__), "__dict__", {}), scope)
    init = scope["make"](**known)
    init.__qualname__ = f"{cls.__qualname__}.__init__"
    init.__annotations__ = {each.name: each.type for each in fields(cls)} | {"return": None}
    return init


def _guard(cls: Any, method: str) -> Callable[..., None]:
    """Returns a method that refuses changes, but for attributes that a subclass has added."""

    def guarded(self: Any, name: str, *value: object) -> None:
        if type(self) is cls or any(each.name == name for each in fields(cls)):
            raise FrozenInstanceError(f"cannot {'assign to' if value else 'delete'} field {name!r}")
        getattr(super(cls, self), method)(name, *value)

    return guarded


@recursive_repr()
def _describe(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"
