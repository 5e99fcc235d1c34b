import pytest


@pytest.fixture(autouse=True)
def own_folder_and_cache(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RETROTABLE_CACHE_DIR", str(tmp_path / "cache"))
