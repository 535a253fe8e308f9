import itertools

import pytest

from tests.support.evening import Evening


@pytest.fixture(autouse=True)
def no_games_of_your_own(tmp_path_factory, monkeypatch):
    """A command that is given no state folder must not touch that of whoever runs the tests."""
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="module")
def browser():
    from tests.support.browser import chromium

    with chromium() as browser:
        yield browser


@pytest.fixture
def evening(tmp_path):
    """Opens tables, each in a folder of its own unless it is given one, and closes them after.

    Its players have played before, unless `lessons` is true.
    """
    tables, numbers = [], itertools.count()

    def open_table(record=None, settings=None, seed=1, folder=None, lessons=False):
        if not lessons:
            settings = _without_lessons(settings or "")
        folder = tmp_path / (folder or f"table{next(numbers)}")
        tables.append(Evening(folder, record, settings, seed))
        return tables[-1]

    yield open_table
    for table in tables:
        table.close()
    assert [failure for table in tables for failure in table.failures] == []


def _without_lessons(settings):
    if "table = {" in settings:
        return settings.replace("table = {", "table = { lessons = false,")
    if "[table]" in settings:
        return settings.replace("[table]", "[table]\nlessons = false")
    return f"table.lessons = false\n{settings}"
