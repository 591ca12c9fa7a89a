"""Requests generated from our own OpenAPI schema, valid and not."""

import subprocess
import sys
from pathlib import Path

from tests.lecturers import lecture_of
from tests.running import ok

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
# Any of these would leave the later requests with nothing to reach.
ENDINGS = [
    "DELETE /api/sessions/{session_id}",
    "DELETE /api/quizzes/{id}",
    "DELETE /api/courses/{course_id}",
    "POST /api/signout",
]


def test_generated_requests_break_nothing_and_get_the_documented_replies(own_server, tmp_path):
    server = own_server()
    lecture = lecture_of(server, server.api)
    lecture.do("open", item=0)
    config = tmp_path / "schemathesis.toml"
    # With real ids, and as a lecturer and a guest at once, requests get past the look-ups.
    ids = {"session_id": lecture.id, "code": lecture.code, "id": lecture.quiz, "course_id": lecture.course}
    config.write_text("[parameters]\n" + "".join(f'"path.{name}" = "{id}"\n' for name, id in ids.items()))
    run = subprocess.run(
        [
            Path(sys.executable).with_name("schemathesis"),
            *("--config-file", config, "run", f"{server.url}/api/openapi.json"),
            *("--header", f"Cookie: showhands={server.cookie()}; showhands_guest={lecture.join()}"),
            *(part for name in ENDINGS for part in ("--exclude-name", name)),
            *("--checks", CHECKS, "--phases", "fuzzing", "--max-examples", "8", "--seed", "1"),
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
