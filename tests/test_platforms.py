"""What `uv run` would install on other systems comes as wheels, so that no compiler is needed."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("uv"), reason="uv is not installed")

PLATFORMS = [  # each with its oldest macOS
    ("aarch64-apple-darwin", "13.0"),
    ("x86_64-apple-darwin", "14.0"),
    ("x86_64-pc-windows-msvc", ""),
    ("x86_64-manylinux_2_28", ""),
    ("aarch64-manylinux_2_28", ""),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy, so that the lock is made afresh, as on a user's first run, and once for all platforms."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(Path(__file__).parents[1] / "pyproject.toml", folder)
    locked = subprocess.run(["uv", "lock"], cwd=folder, capture_output=True, text=True, check=False)
    if "Failed to fetch" in locked.stderr or "network was disabled" in locked.stderr:
        pytest.skip("the package index cannot be reached")
    assert locked.returncode == 0, locked.stderr
    return folder


@pytest.mark.parametrize(("platform", "macos"), PLATFORMS)
def test_every_dependency_has_a_wheel(project, platform, macos):
    # `uv pip compile` would step back to a version that has a wheel, which `uv run` does not.
    command = "uv sync --frozen --dry-run --no-build --no-install-project --all-extras --python-platform"
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    result = subprocess.run(
        [*command.split(), platform], cwd=project, env=environment, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert "opencv-python-headless" in result.stderr
