"""The Compose file, as Compose and Caddy read it. No container is started."""

import json
import os
import shutil
import subprocess

import pytest

from server.settings import Settings
from tests.running import CHECKOUT

DOMAIN = "polls.example.edu"


def configured(*profile, **variables):
    command = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    # Docker's client may be there without its Compose plug-in.
    if not shutil.which(command[0]) or subprocess.run([*command, "version"], capture_output=True).returncode:
        pytest.skip("Install Docker Compose 2.23.1 or later. It needs no engine for this.")
    command += [
        "--env-file",
        os.devnull,
        *(f"--profile={name}" for name in profile),
        "config",
        "--format=json",
    ]
    env = {name: value for name, value in os.environ.items() if name in ("PATH", "HOME", "SYSTEMROOT")}
    made = subprocess.run(command, cwd=CHECKOUT, env=env | variables, capture_output=True, check=True)
    assert made.stderr == b""
    return json.loads(made.stdout)


def settings_of(service, monkeypatch):
    for name, value in service["environment"].items():
        monkeypatch.setenv(name, value)
    return Settings()


def test_by_default_one_node_needs_nothing_and_trusts_nobody(monkeypatch):
    (node,) = configured()["services"].values()
    settings = settings_of(node, monkeypatch)
    assert (settings.public_url, settings.trusted_proxies) == (None, [])
    assert not node["environment"]["SHOWHANDS_DATABASE_URL"]
    assert "/data" in [volume["target"] for volume in node["volumes"]]


def test_with_https_only_caddy_faces_the_network_and_is_trusted(monkeypatch):
    services = configured("https", DOMAIN=DOMAIN)["services"]
    settings = settings_of(services["showhands"], monkeypatch)
    assert [port["host_ip"] for port in services["showhands"]["ports"]] == ["127.0.0.1"]
    assert settings.public_url == f"https://{DOMAIN}"
    assert list(map(str, settings.trusted_proxies)) == [
        services["caddy"]["networks"]["default"]["ipv4_address"] + "/32"
    ]


def test_the_cluster_has_no_default_password_and_publishes_no_database():
    assert not configured("cluster")["services"]["postgres"]["environment"]["POSTGRES_PASSWORD"]
    services = configured("cluster", DOMAIN=DOMAIN, CLUSTER_PASSWORD="c0ffee")["services"]
    assert services["showhands"]["environment"] == services["second"]["environment"]
    assert ":c0ffee@postgres" in services["second"]["environment"]["SHOWHANDS_DATABASE_URL"]
    assert {name for name, service in services.items() if "ports" in service} == {"showhands", "caddy"}


@pytest.mark.parametrize(("password", "nodes"), [("", 1), ("c0ffee", 2)])
def test_caddy_reads_its_configuration(tmp_path, password, nodes):
    if not shutil.which("caddy"):
        pytest.skip("Install Caddy (apt-get install caddy).")
    caddyfile = tmp_path / "Caddyfile"
    compose = configured("cluster" if password else "https", DOMAIN=DOMAIN, CLUSTER_PASSWORD=password)
    caddyfile.write_text(compose["configs"]["caddyfile"]["content"], encoding="utf-8")
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    command = ["caddy", "adapt", "--validate", "--config", caddyfile]
    adapted = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True).stdout
    assert adapted.count(':8000"') == nodes and DOMAIN in adapted
