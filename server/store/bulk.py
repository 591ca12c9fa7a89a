"""Statements for a whole batch that are compiled once, whatever its size."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import Boolean, ColumnElement, Connection, Dialect, String, Table, TypeDecorator, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

from .database import upsert


class _JsonList(TypeDecorator[list[str]]):
    impl = String
    cache_ok = True

    def process_bind_param(self, value: list[str] | None, dialect: Dialect) -> str:
        return orjson.dumps(value).decode()


class _Among(FunctionElement[bool]):
    type = Boolean()
    inherit_cache = True


@compiles(_Among)
def _compile_among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    if compiler.dialect.name == "sqlite":
        return f"{column} IN (SELECT value FROM json_each({values}))"
    return f"{column} IN (SELECT json_array_elements_text(CAST({values} AS json)))"


def among(column: ColumnElement[str]) -> ColumnElement[bool]:
    """`column IN ids`, for a list of texts passed as the one parameter `ids`."""
    return _Among(column, bindparam("ids", type_=_JsonList())).as_comparison(1, 2)


class Upsert:
    """Inserts rows given as tuples in the table's order, straight through the driver."""

    def __init__(self, table: Table, updating: Sequence[str] = ()) -> None:
        self._table, self._updating = table, updating
        self._sql: dict[str, str] = {}

    def _compile(self, connection: Connection) -> str:
        insert = upsert(connection, self._table)
        changes = {name: insert.excluded[name] for name in self._updating}
        statement = (
            insert.on_conflict_do_update(index_elements=self._table.primary_key, set_=changes)
            if changes
            else insert.on_conflict_do_nothing()
        )
        style = "qmark" if connection.dialect.name == "sqlite" else "format"
        dialect: Any = type(connection.dialect)
        return str(statement.compile(dialect=dialect(paramstyle=style)))

    def run(self, connection: Connection, rows: list[tuple[Any, ...]]) -> None:
        name = connection.dialect.name
        if name not in self._sql:
            self._sql[name] = self._compile(connection)
        if rows:
            connection.exec_driver_sql(self._sql[name], rows)
