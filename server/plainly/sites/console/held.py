"""A form that could not be accepted because its login had ended. The browser holds it while the editor signs in."""

import json
from dataclasses import asdict, dataclass

from flask import g, request
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import RequestEntityTooLarge

from plainly.core.errors import TooLarge

_TYPED = ("text", "term", "replacement", "definition", "sitemap", "urls")
_SECRET = ("csrf", "password", "old", "new", "held")


def sent_form() -> MultiDict[str, str]:
    request.max_form_memory_size = request.max_content_length
    try:
        return request.form
    except RequestEntityTooLarge:
        raise TooLarge(
            f"That is more than {request.max_content_length:,} bytes, or too many files. Send less."
        ) from None


@dataclass(frozen=True)
class HeldForm:
    address: str
    fields: list[tuple[str, str]]
    had_files: bool

    @classmethod
    def of_request(cls) -> "HeldForm | None":
        """Only a form of our own, in which something was typed."""
        if request.method != "POST" or g.get("cross_origin") or "csrf" not in sent_form():
            return None
        fields = [(name, value) for name, value in request.form.items(multi=True) if name not in _SECRET]
        had_files = any(file.filename for _, file in request.files.items(multi=True))
        held = cls(request.script_root + request.full_path.removesuffix("?"), fields, had_files)
        return held if held.typed else cls.carried()

    @classmethod
    def carried(cls) -> "HeldForm | None":
        """The one that came with the sign-in form."""
        try:
            held = TypeAdapter(cls).validate_json(request.form.get("held", ""))
        except ValidationError:
            return None
        return held if held.address.startswith(f"{request.script_root}/console/") else None

    @property
    def typed(self) -> list[str]:
        return [value for name, value in self.fields if name in _TYPED and value.strip()]

    def packed(self) -> str:
        return json.dumps(asdict(self))
