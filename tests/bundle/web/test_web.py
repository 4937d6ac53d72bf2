import io
import re
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from wayworn.bundle.files import read_folder
from wayworn.bundle.web import site as web
from wayworn.errors import WaywornError


def archived(site, name):
    (path,) = site.glob(f"{name}-*.zip")
    return zipfile.ZipFile(io.BytesIO(path.read_bytes())).namelist()


def test_two_builds_at_once_give_the_same_whole_site(tmp_path):
    extra = {"wayworn/note.py": f"WHERE = {str(tmp_path)!r}".encode()}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: web.build(tmp_path / name, extra=extra), ["a", "a", "b"]))
    assert read_folder(tmp_path / "a") == read_folder(tmp_path / "b")


def test_a_rebuild_removes_its_own_old_files_and_no_others(bundle, tmp_path):
    out = shutil.copytree(bundle, tmp_path / "site")
    (out / "CNAME").write_text("table.example")
    web.build(out, extra={"wayworn/note.py": b""})
    assert "wayworn/note.pyc" in archived(out, "app")
    assert (out / "CNAME").read_text() == "table.example"


def test_another_site_is_not_built_over(tmp_path):
    (tmp_path / "index.html").write_text("My blog")
    with pytest.raises(WaywornError, match="another site"):
        web.build(tmp_path)
    assert read_folder(tmp_path) == {"index.html": b"My blog"}


@pytest.mark.parametrize(
    "base", ["https://example.org/app/", '/"><b>/', "/a/../", "/a?b/", "C:\\a"]
)
def test_a_base_url_that_is_not_a_path_is_refused(tmp_path, base):
    with pytest.raises(WaywornError, match="must be a path"):
        web.build(tmp_path / "site", base)
    assert not (tmp_path / "site").exists()


def test_python_that_does_not_compile_is_named(tmp_path):
    with pytest.raises(WaywornError, match=r"wayworn/typo\.py.*SyntaxError"):
        web.build(tmp_path, extra={"wayworn/typo.py": b"def"})


def test_the_app_carries_its_data_and_nothing_of_the_host(bundle):
    names = [name for part in ("app", "libraries", "stdlib") for name in archived(bundle, part)]
    assert "wayworn/assets/pantry.csv" in names
    assert [name for name in names if name.startswith("wayworn/assets/samples/")]
    unwanted = re.compile(r"\.(py|so|pyd|dll)$|native|^wayworn/bundle|^(flet_web|fastapi|httpx)")
    assert [name for name in names if unwanted.search(name)] == []
