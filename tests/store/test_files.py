from hashlib import sha256

from server.quiz.model import Quiz
from server.store import accounts, files, quizzes
from server.store.quizzes import Packed


def test_only_files_that_nothing_has_wanted_for_the_whole_grace_are_freed(database):
    contents = {sha256(data).hexdigest(): data for data in (b"used", b"removed", b"drafted", b"again")}
    used, removed, drafted, again = contents
    quiz, late = Packed.of(Quiz(title="Q", files={"a.png": used})), files.GRACE + 1

    def sweeps(connection):
        owner = accounts.owner_id(connection, 0)
        id = quizzes.add(connection, owner, quiz, contents, 0)
        assert files.mark_unused(connection, files.unreferenced(connection), 0) == []
        assert files.mark_unused(connection, files.unreferenced(connection), files.GRACE - 1) == []
        due = files.mark_unused(connection, files.unreferenced(connection), late)
        assert set(due) == {removed, drafted, again}
        # Both come between the finding and the deleting.
        quizzes.save(connection, owner, id, 0, quiz, late, held=[drafted])
        files.add(connection, {again: b"again"})
        for hash in due:
            files.free(connection, hash, late)
        return files.stored(connection, contents)

    assert database.write_now(sweeps) == {used, drafted, again}
