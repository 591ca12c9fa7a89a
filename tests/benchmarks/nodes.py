"""Two nodes on PostgreSQL and a bus beside one on SQLite. All servers share the one core."""

import os
from contextlib import ExitStack, closing

from tests.benchmarks import bench, hall
from tests.crowd import Crowd, http
from tests.services import Bus, PostgreSQL

PHONES = 2000


def measure(nodes, env):
    result = hall.Result()
    with ExitStack() as stack:
        servers = [stack.enter_context(bench.product(env=env)) for _ in range(nodes)]
        lecture = servers[0].lecture(hall.QUIZ)
        crowd = stack.enter_context(
            closing(Crowd([(servers[i % nodes].port, lecture.code) for i in range(PHONES)]))
        )
        with result.join:
            crowd.arrive()
        for item in hall.questions(PHONES):
            opening = http(
                "POST", f"{lecture.path}/commands", servers[0].token, {"type": "open", "item": item}
            )
            hall.vote(crowd, servers[0].port, opening, result)
    return result.steps


def main():
    os.sched_setaffinity(0, {bench.SERVER_CORE})
    with PostgreSQL() as database, Bus() as bus:
        bench.become_the_load()
        bench.header(
            f"{PHONES:,} phones", "Everyone joined", "Question on the last phone", "All answers saved"
        )
        base = measure(1, {})
        bench.row("One node, SQLite", *(f"{watch.ms:,.0f} ms" for watch in base))
        for name, nodes in (("One node, PostgreSQL", 1), ("Two nodes, PostgreSQL and Redis", 2)):
            env = {
                "SHOWHANDS_DATABASE_URL": database.new_database(),
                "SHOWHANDS_BUS_URL": bus.url if nodes > 1 else "",
            }
            pairs = zip(measure(nodes, env), base, strict=True)
            bench.row(
                name, *(f"{watch.ms:,.0f} ms ({watch.ms / one.ms:.1f} times as long)" for watch, one in pairs)
            )


if __name__ == "__main__":
    main()
