import json
import sys

import pytest

collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


@pytest.fixture
def agree():
    """Checks that what phones were told, what is stored and what the hall is shown are the same."""

    def check(lecture, crowd):
        acknowledged = {}
        for position, phone in enumerate(crowd.phones):
            for saved in map(json.loads, phone.saved):
                acknowledged[saved["round"], position] = saved["value"]
        stored = lecture.stored()
        assert sorted(stored) == sorted((round, value) for (round, _), value in acknowledged.items())

        lecture.do("results")
        projector = lecture.screen("projector")
        state = projector.until("state", where=lambda state: "results" in state)
        projector.close()
        last = [value for round, value in stored if round == state["round"]]
        assert state["results"]["summary"]["counts"] == [last.count([option]) for option in range(4)]
        return len(last)

    return check
