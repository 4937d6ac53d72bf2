"""The staged project, read by flet-cli's own code as far as it goes without Flutter."""

import ast
import json
import os
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from flet_cli import cli
from flet_cli.commands import build_base
from flet_cli.commands.flutter_base import BaseFlutterCommand
from flet_cli.utils.python_versions import PythonRelease
from packaging.requirements import Requirement

from wayworn.bundle.mobile import project as mobile
from wayworn.entry.native import FONTS
from wayworn.errors import WaywornError


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    out = tmp_path_factory.mktemp("apk")
    assert mobile.build("apk", out, True, []) == 0
    return out / "project"


@pytest.fixture
def flet_build(project, monkeypatch):
    """flet-cli's command, set up for a target. It records the settings read and programs run."""
    python = PythonRelease("3.14", "3.14.0", "314.0.7", ("arm64-v8a", "x86_64"), False)
    monkeypatch.setattr(BaseFlutterCommand, "initialize_command", lambda self: None)
    monkeypatch.setattr(build_base, "resolve_python_version", lambda *_: python)

    def set_up(target):
        options = cli.parse_command_line(["build", target, str(project)])
        command = options.handler.__self__
        build_base.BaseBuildCommand.handle(command, options)
        command.emojis, command.keys, command.ran = {"checkmark": ""}, set(), []
        command.update_status = lambda _: None
        command.initialize_command()
        read = command.get_pyproject
        command.get_pyproject = lambda key=None: (command.keys.add(key), read(key))[1]
        command.run = lambda args, **_: (
            command.ran.append(args) or subprocess.CompletedProcess(args, 0)
        )
        command.validate_entry_point()
        command.setup_template_data()
        (command.build_dir / "python-app").mkdir(exist_ok=True)
        command.package_python_app()
        command._run_flutter_command()
        return command

    return set_up


def after(flag, words):
    return [words[at + 1] for at, word in enumerate(words) if word == flag]


def leaves(table, path):
    for key, value in table.items():
        if isinstance(value, dict) and key not in ("permission", "info"):
            yield from leaves(value, f"{path}.{key}")
        else:
            yield f"{path}.{key}"


def test_flet_cli_reads_every_staged_setting(project, flet_build):
    staged = set(leaves(tomllib.loads((project / "pyproject.toml").read_text())["tool"], "tool"))
    assert "tool.flet.android.permission" in staged
    unread = staged - flet_build("apk").keys - flet_build("ipa").keys
    # The manifest's template reads this one for itself.
    assert unread == {"tool.flet.android.manifest_application.allowBackup"}


@pytest.mark.parametrize("target", ["apk", "aab"])
def test_android_asks_for_the_camera_and_neither_network_nor_microphone(flet_build, target):
    asked = flet_build(target).template_data["options"]["android_permissions"]
    assert [name for name, wanted in asked.items() if wanted] == ["android.permission.CAMERA"]
    assert asked["android.permission.RECORD_AUDIO"] is asked["android.permission.INTERNET"] is False


@pytest.mark.parametrize("target", ["apk", "aab"])
def test_android_is_left_with_the_camera_alone_once_its_plugin_has_asked(flet_build, target):
    ours = flet_build(target).template_data["options"]["android_permissions"]
    camerax = ("CAMERA", "RECORD_AUDIO", "WRITE_EXTERNAL_STORAGE", "READ_EXTERNAL_STORAGE")
    # The manifest merger keeps what a library asks for unless the app removes it.
    merged = {f"android.permission.{name}": True for name in camerax} | ours
    assert [name for name, kept in merged.items() if kept] == ["android.permission.CAMERA"]


@pytest.mark.parametrize("target", ["apk", "aab"])
def test_androids_automatic_backup_is_off(flet_build, target):
    android = flet_build(target).template_data["pyproject"]["tool"]["flet"]["android"]
    assert android["manifest_application"]["allowBackup"] == "false"


def test_ios_has_the_microphone_key_that_apple_demands_of_the_camera_plugin(flet_build):
    info = flet_build("ipa").template_data["options"]["info_plist"]
    assert "never records sound" in info["NSMicrophoneUsageDescription"]


def test_ios_says_what_the_camera_is_for(flet_build):
    info = flet_build("ipa").template_data["options"]["info_plist"]
    assert "scans the QR codes" in info["NSCameraUsageDescription"]


@pytest.mark.parametrize("target", ["apk", "aab", "ipa"])
def test_flutter_is_given_the_id_version_and_build_number(flet_build, target):
    command = flet_build(target)
    data, flutter = command.template_data, command.ran[-1]
    assert (data["product_name"], data["bundle_id"]) == ("Wayworn", "org.wayworn.app")
    assert data["adaptive_icon_background"] == data["splash"]["color"] == "#16120F"
    assert after("--build-name", flutter) == [metadata.version("wayworn")]
    assert 0 < int(after("--build-number", flutter)[0]) < 2_100_000_000


@pytest.mark.parametrize("target", ["apk", "ipa"])
def test_the_dependencies_hold_all_that_the_app_imports_and_no_server(project, flet_build, target):
    wanted = {Requirement(text).name for text in after("-r", flet_build(target).ran[0])}
    imported = set()
    for source in (project / "app").rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    owners = metadata.packages_distributions()
    needed = {owners[name][0].lower() for name in imported - sys.stdlib_module_names - {"wayworn"}}
    assert {"flet", "pillow", "pyzbar"} <= needed <= wanted
    assert not wanted & {"flet-web", "flet-cli", "fastapi", "uvicorn"}


@pytest.mark.parametrize(("target", "platform"), [("apk", "android"), ("ipa", "ios")])
def test_flet_cli_draws_icons_and_a_splash_from_the_staged_pictures(flet_build, target, platform):
    command = flet_build(target)
    command.template_digest = target
    command.customize_icons()
    command.customize_splash_images()
    hashes = build_base.HashStamp(command.build_dir / "unused")
    assert command.find_platform_image(command.assets_path, "icon", hashes) == "icon.png"
    drawn = {path.name for path in (command.flutter_dir / platform).rglob("*.png")}
    assert drawn >= ({"ic_launcher.png", "splash.png"} if target == "apk" else {"LaunchImage.png"})


def test_the_registered_fonts_are_staged(project):
    for path in FONTS.values():
        assert (project / "app" / "assets" / path).read_bytes()[:4] == b"\x00\x01\x00\x00"


def test_a_later_build_has_a_higher_number(monkeypatch):
    numbers = []
    for now in (1_800_000_000, 1_800_000_060):
        monkeypatch.setattr(mobile.time, "time", lambda now=now: now)
        numbers.append(mobile.build_number())
    assert numbers == [30_000_000, 30_000_001]


def test_staging_again_drops_stale_code_and_keeps_flutters_work(tmp_path):
    mobile.stage(tmp_path)
    (tmp_path / "app" / "stale.py").touch()
    (tmp_path / "build").mkdir()
    mobile.stage(tmp_path)
    assert (tmp_path / "build").exists() and not (tmp_path / "app" / "stale.py").exists()


def test_somebody_elses_project_is_never_overwritten(tmp_path):
    (tmp_path / "pyproject.toml").write_text("mine")
    with pytest.raises(WaywornError, match="holds other files"):
        mobile.stage(tmp_path)
    assert (tmp_path / "pyproject.toml").read_text() == "mine"


@pytest.mark.parametrize("status", [0, 3])
def test_the_result_lands_beside_the_users_own_files(tmp_path, monkeypatch, capsys, status):
    def flet(command):
        options = cli.parse_command_line(command[3:])
        assert (options.output_dir, options.assume_yes) == (None, True)
        made = Path(options.python_app_path, "build", options.target_platform)
        made.mkdir(parents=True)
        (made / "wayworn.apk").write_text("new")
        return subprocess.CompletedProcess(command, status)

    mobile.vendor.ensure()
    monkeypatch.setattr(mobile.subprocess, "run", flet)
    monkeypatch.delenv("FLET_ANDROID_SIGNING_KEY_STORE", raising=False)
    for name in ("wayworn.apk", "notes.txt"):
        (tmp_path / name).write_text("old")
    assert mobile.build("apk", tmp_path, False, ["--yes"]) == status
    assert (tmp_path / "wayworn.apk").read_text() == ("old" if status else "new")
    assert (tmp_path / "notes.txt").exists()
    assert "debug key" in capsys.readouterr().out


def test_the_offer_to_install_flutter_reaches_the_user_who_may_decline(tmp_path):
    mobile.vendor.ensure()
    script = "import sys; from wayworn.cli import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", script, "build", "apk", "--out", tmp_path],
        env=os.environ | {"PATH": "", "HOME": str(tmp_path), "COLUMNS": "200"},
        input="n\n",
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "It will be installed now. Proceed?" in done.stdout


def test_an_ios_build_off_macos_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    with pytest.raises(WaywornError, match="needs macOS"):
        mobile.build("ipa", tmp_path, False, [])


def test_the_staged_app_starts_from_its_own_folder(project, tmp_path):
    done = subprocess.run(
        [sys.executable, Path(__file__).with_name("embedded_client.py")],
        cwd=project / "app",
        env=os.environ | {"FLET_APP_STORAGE_DATA": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert Path(seen["package"]).samefile(project / "app" / "wayworn")
    assert "Run a table" in seen["screen"]
