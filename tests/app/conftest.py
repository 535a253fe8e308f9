import pytest

from tests.support.own_box import OwnBox


@pytest.fixture
def own_box(tmp_path):
    """Opens tables with a reader, each in the folder that it is given, and closes them after."""
    tables = []

    def open_one(record=None, folder="table", seed=1):
        tables.append(OwnBox(tmp_path / folder, record, seed))
        return tables[-1]

    yield open_one
    for table in tables:
        table.close()
    assert [failure for table in tables for failure in table.failures] == []
