import secrets
import subprocess

import pytest

from tests.support.project import ROOT, succeed

OURS = "--filter=label=org.opencontainers.image.title=format-eval"


def images():
    return set(succeed("docker", "image", "ls", "--quiet", OURS).split())


@pytest.fixture(scope="session")
def engine():
    """Leaves the engine as it was found."""
    if subprocess.run(["docker", "version"], capture_output=True).returncode:
        pytest.fail("No Docker engine answers. Run these tests through scripts/with_docker.sh.")
    before = images()
    volumes = succeed("docker", "volume", "ls", "--quiet").split()
    yield
    if made := images() - before:
        succeed("docker", "image", "rm", "--force", *made)
    if "act-toolcache" not in volumes:
        succeed("docker", "volume", "rm", "--force", "act-toolcache")


@pytest.fixture(scope="session")
def image(engine):
    tag = f"format-eval-test:{secrets.token_hex(4)}"
    succeed("docker", "build", "--force-rm", "--tag", tag, ROOT)
    yield tag
    succeed("docker", "image", "rm", tag)
