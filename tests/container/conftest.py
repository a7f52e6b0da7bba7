import secrets
import subprocess

import pytest

from tests.support.project import ROOT, succeed


@pytest.fixture(scope="session")
def image():
    """The real Dockerfile, built. Its layers also serve act's builds as a cache."""
    if subprocess.run(["docker", "version"], capture_output=True).returncode:
        pytest.fail("No Docker engine answers. Run these tests through scripts/with_docker.sh.")
    tag = f"format-eval-test:{secrets.token_hex(4)}"
    succeed("docker", "build", "--force-rm", "--target", "wheel", "--tag", f"{tag}-wheel", ROOT)
    try:
        succeed("docker", "build", "--force-rm", "--tag", tag, ROOT)
        yield tag
        succeed("docker", "image", "rm", tag)
    finally:
        succeed("docker", "image", "rm", f"{tag}-wheel")
