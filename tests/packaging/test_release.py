import re
import shutil
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.project import ROOT, commit_all, succeed

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
PIN = re.compile(r"([\w-]+)==(\S+)(?: \\\n +--hash=sha256:[0-9a-f]{64})+\n")


@pytest.mark.parametrize(
    ("lock", "wanted"),
    [("image.txt", PROJECT["project"]["dependencies"]), ("build.txt", PROJECT["build-system"]["requires"])],
)
def test_the_lock_holds_only_hashed_pins_and_meets_pyproject(lock, wanted):
    text = re.sub(r"(?m)^#.*\n", "", (ROOT / "requirements" / lock).read_text())
    assert PIN.sub("", text) == ""
    pins = dict(PIN.findall(text))
    for requirement in map(Requirement, wanted):
        version = pins.get(canonicalize_name(requirement.name))
        assert version, f"Run scripts/lock.sh for {requirement}"
        assert version in requirement.specifier


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("git"), reason="needs git and GNU sed")
def test_a_release_moves_the_major_tag_to_an_action_that_pulls_its_image(tmp_path):
    clone, origin = tmp_path / "clone", tmp_path / "origin"
    clone.mkdir()
    shutil.copy(ROOT / "action.yml", clone)
    commit_all(clone)
    succeed("git", "clone", "--bare", clone, origin)
    succeed("git", "remote", "add", "origin", origin, cwd=clone)
    for release, digit in (("v1.0.0", "0"), ("v1.1.0", "1")):
        image = f"images.example/org/format-eval@sha256:{digit * 64}"
        succeed("git", "update-ref", f"refs/tags/{release}", "main", cwd=clone)
        succeed(ROOT / "scripts/move_major_tag.sh", release, image, cwd=clone)

    main, v1 = (
        yaml.safe_load(succeed("git", "show", f"{ref}:action.yml", cwd=origin)) for ref in ("main", "v1")
    )
    assert main["runs"]["image"] == "Dockerfile"
    assert v1 == main | {"runs": main["runs"] | {"image": f"docker://{image}"}}


def test_the_workflows_in_the_docs_are_the_example_files():
    page = (ROOT / "docs/action.md").read_text(encoding="utf-8")
    quoted = set(re.findall(r"(?ms)^```yaml\n(.*?)^```", page))
    assert quoted
    assert quoted <= {file.read_text(encoding="utf-8") for file in (ROOT / "examples/workflows").iterdir()}
