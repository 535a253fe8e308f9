"""The rules that keep the layers apart. docs/develop/architecture.md explains them."""

import ast
import gc
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import FunctionType, ModuleType

import pytest

import pi_app
from tests.support.evening import RED, cluedo_record

ROOT = Path(pi_app.__file__).parent

# Lowest first. A part may import itself and any part in an earlier layer.
LAYERS = [
    {"__init__", "errors", "buttons", "prompts", "seats", "text", "model"},
    {"system", "words"},
    {"display"},
    {"config"},
    {"games"},
    {"store", "table", "devices"},
    {"printing", "tags", "narrator"},
    {"doctor"},
    {"app"},
    {"testing", "web"},
    {"setup"},
    {"cli"},
    {"__main__"},
]
LEVEL = {part: level for level, layer in enumerate(LAYERS) for part in layer}
PUBLIC_MODULES = {"errors", "buttons", "prompts", "seats", "text", "testing"}
HARDWARE = {"gpiozero", "luma", "lgpio", "RPi", "spidev", "smbus2", "serial"}
INPUT_OUTPUT = {
    *("os", "io", "time", "socket", "sqlite3", "threading", "subprocess", "logging"),
    *("pathlib", "asyncio", "queue"),
}
GAMES = sorted(path.parent.name for path in ROOT.glob("games/*/__init__.py"))
MODULES = sorted(ROOT.rglob("*.py"))


def part_of(name):
    """Takes the pieces of a module's name that follow `pi_app`."""
    if name[:1] == ["games"] and "printing" in name[2:3]:
        return "printing"
    return name[0] if name and name[0] != "__version__" else "__init__"


def name_of(path):
    return list(path.relative_to(ROOT).with_suffix("").parts)


@cache
def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def imports(path):
    """Yields the pieces of each imported name, those inside functions too."""
    for node in ast.walk(tree(path)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def offences(paths, is_forbidden):
    paths = list(paths)
    assert paths
    return [
        f"{path.relative_to(ROOT)} imports {'.'.join(name)}"
        for path in paths
        for name in imports(path)
        if is_forbidden(path, name)
    ]


def test_the_only_loose_modules_are_the_public_ones():
    assert {path.stem for path in ROOT.glob("[a-z]*.py")} == PUBLIC_MODULES


def test_a_part_imports_only_from_earlier_layers():
    def goes_up(path, name):
        if name[0] != "pi_app":
            return False
        own, other = part_of(name_of(path)), part_of(name[1:])
        return own != other and LEVEL[other] >= max(LEVEL[own], 1)

    assert offences(MODULES, goes_up) == []


def test_only_devices_know_the_hardware_libraries():
    others = (path for path in MODULES if name_of(path)[0] != "devices")

    assert offences(others, lambda _, name: name[0] in HARDWARE) == []


@pytest.mark.parametrize(
    "folder", ["model", "table", "games/*/rules", "games/*/bots", "games/*/ui"]
)
def test_the_table_and_the_games_do_no_input_or_output(folder):
    paths = list(ROOT.glob(f"{folder}/**/*.py"))
    calls = [
        f"{path.relative_to(ROOT)} calls {node.func.id}"
        for path in paths
        for node in ast.walk(tree(path))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("open", "print", "input")
    ]

    assert calls + offences(paths, lambda _, name: name[0] in INPUT_OUTPUT) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_games_rules_import_nothing_else_of_the_game(game):
    def leaves_the_rules(_, name):
        return name[:3] == ["pi_app", "games", game] and name[3] != "rules"

    assert offences(ROOT.glob(f"games/{game}/rules/*.py"), leaves_the_rules) == []


@pytest.mark.parametrize("game", GAMES)
def test_no_code_outside_a_games_folder_names_it(game):
    """Docstrings may give it as an example. `lights.cluedo_box` is a released setting."""
    named = re.compile(rf"\b{game}\b", re.I)
    found = []
    for path in MODULES:
        if not path.is_relative_to(ROOT / "games" / game):
            nodes = list(ast.walk(tree(path)))
            docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
            texts = [
                n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in docstrings
            ]
            texts += [".".join(name) for name in imports(path)]
            found += [f"{path.relative_to(ROOT)}: {t}" for t in texts if named.search(str(t))]

    assert found == []


def test_the_shell_scripts_import_only_what_exists():
    scripts = [*ROOT.parent.glob("systemd/*.sh"), *ROOT.parent.glob("tools/**/*.sh")]
    text = "\n".join(script.read_text() for script in scripts)
    modules = re.findall(r"\bpi_app(?:\.\w+)+", text)

    assert modules
    assert [module for module in modules if not find_spec(module)] == []
    for statement in re.findall(r"from pi_app[\w.]* import \w+", text):
        exec(statement, {})


def test_the_table_holds_no_callback_into_the_app(evening):
    """Follows every reference from a table in mid-game, short of modules and classes."""
    table = evening(cluedo_record(bots=[3]), "web.lan = true")
    table.menu(RED, "The table")
    seen, waiting, foreign = set(), [table.emulation.service.table], set()
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or isinstance(thing, type | ModuleType):
            continue
        seen.add(id(thing))
        is_function = isinstance(thing, FunctionType)
        home = (thing if is_function else type(thing)).__module__.split(".")
        if home[0] == "pi_app" and LEVEL[home[1]] >= LEVEL["table"] and home[1] != "table":
            foreign.add(".".join(home))
        waiting += (thing.__closure__ or ()) if is_function else gc.get_referents(thing)

    assert len(seen) > 500
    assert foreign == set()
