"""Rendering pages."""

from jinja2 import Environment, FileSystemLoader
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse

from ..settings import ROOT
from .access import account
from .static import static_version

environment = Environment(
    loader=FileSystemLoader(ROOT / "templates"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def page(
    connection: HTTPConnection, template: str, /, status_code: int = 200, **context: object
) -> HTMLResponse:
    base = connection.scope["root_path"] + "/"
    common = {"base": base, "static": f"{base}static/{static_version()}", "user": account(connection)}
    return HTMLResponse(environment.get_template(template).render(common | context), status_code)
