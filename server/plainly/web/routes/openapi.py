"""GET /openapi.json, put together from every view that has the `operation` decorator."""

import inspect
import re
from typing import Any

from flask import Blueprint, current_app
from pydantic import BaseModel
from pydantic.json_schema import models_json_schema
from werkzeug.routing import Rule

from plainly import __version__
from plainly.web.operations import Operation, operation
from plainly.web.schemas import ErrorReply

blueprint = Blueprint("openapi", __name__)

Json = dict[str, Any]
_PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
_FILE = {"type": "string", "format": "binary"}
_SECURITY_SCHEMES = {
    "key": {"type": "http", "scheme": "bearer", "description": "A site's secret key."},
    "site": {"type": "apiKey", "in": "header", "name": "X-Plainly-Site", "description": "A site's public id."},
}


@blueprint.get("/openapi.json")
@operation("This description", reply="application/json")
def describe() -> Json:
    views = ((rule, current_app.view_functions[rule.endpoint]) for rule in current_app.url_map.iter_rules())
    operations = [
        (rule, view.operation, getattr(view, "form", None)) for rule, view in views if hasattr(view, "operation")
    ]
    used = (model for _, each, form in operations for model in (each.body, form, each.reply) if isinstance(model, type))
    models: list[type[BaseModel]] = list(dict.fromkeys([ErrorReply, *used]))
    found, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    content = {model: {"application/json": {"schema": found[model, "validation"]}} for model in models}
    paths: Json = {}
    for rule, each, form in operations:
        described = _describe(rule, each, content)
        if form:
            fields = {"multipart/form-data": {"schema": found[form, "validation"]}}
            described["requestBody"] = {"required": True, "content": fields}
        for method in sorted(set(rule.methods or ()) - {"HEAD", "OPTIONS"}):
            paths.setdefault(_PARAMETER.sub(r"{\2}", rule.rule), {})[method.lower()] = described
    return {
        "openapi": "3.1.0",
        "info": {"title": "Plainly", "version": __version__, "description": "Public-service text in plain English."},
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": _SECURITY_SCHEMES},
    }


def _describe(rule: Rule, each: Operation, content: dict[type[BaseModel], Json]) -> Json:
    success: Json = {"description": "Done."}
    if each.reply:
        success["content"] = {each.reply: {}} if isinstance(each.reply, str) else content[each.reply]
    sent = {each.body: {"schema": _FILE}} if isinstance(each.body, str) else each.body and content[each.body]
    failure = {"description": "An error. 429 and 503 carry Retry-After.", "content": content[ErrorReply]}
    described: Json = {
        "summary": each.summary,
        "description": inspect.cleandoc(each.description),
        "parameters": [
            {"name": name, "in": "path", "required": True, "schema": {"type": "integer" if kind == "int" else "string"}}
            for kind, name in _PARAMETER.findall(rule.rule)
        ],
        "requestBody": sent and {"required": True, "content": sent},
        "responses": {str(each.status): success, "4XX": failure, "5XX": failure},
        "security": [{"key": []}] if each.needs_key else [{}, {"key": []}, {"site": []}],
    }
    return {key: value for key, value in described.items() if value}
