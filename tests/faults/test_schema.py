"""Requests generated from our own OpenAPI schema, valid and not."""

import subprocess
import sys
from pathlib import Path

from tests.running import ok


def test_no_generated_request_breaks_the_server(own_server, tmp_path):
    server = own_server()
    lecture = server.lecture(practice=True)
    lecture.do("open", item=0)
    config = tmp_path / "schemathesis.toml"
    # With real ids, requests get past the look-ups.
    config.write_text(f'[parameters]\n"path.session_id" = "{lecture.id}"\n')
    run = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("--config-file", config, "run", f"{server.url}/api/openapi.json"),
            *("--header", f"Authorization: Bearer {server.token}"),
            *("--checks", "not_a_server_error", "--phases", "fuzzing", "--max-examples", "8", "--seed", "1"),
            *("--suppress-health-check", "all", "--generation-database", "none", "--max-redirects", "0"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout[-4000:] + server.output[-4000:]
    assert "Traceback" not in server.output
    assert ok(server.http.get("/healthz"))
