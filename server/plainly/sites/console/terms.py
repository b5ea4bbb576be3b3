"""The glossary."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from plainly.core.errors import InputError
from plainly.sites import glossary
from plainly.sites.access import number_argument
from plainly.sites.console.frame import done, filters, refused, screenful, show
from plainly.sites.glossary import Entry
from plainly.sites.replies import download
from plainly.sites.text import digest, one_line

blueprint = Blueprint("terms", __name__)


def _listed(**more: object) -> dict[str, object]:
    return screenful(glossary.listing(g.site.id, request.args.get("search", ""))) | more


@blueprint.route("/glossary", methods=["GET", "POST"])
def terms() -> ResponseReturnValue:
    edited = Entry.of(glossary.find(g.site.id, number)) if (number := number_argument("edit")) else None
    seen = edited and digest(repr(edited))
    if request.method != "POST":
        return show("glossary", **_listed(entry=edited or {}, seen=seen))
    if "delete" in request.form:
        glossary.remove(g.site.id, request.form.get("delete", 0, int))
        return done("terms.terms", "delete", **filters())
    try:
        if file := request.files.get("file"):
            encoding, only = request.form.get("encoding") or None, "all" in request.form
            return done("terms.terms", "imported", **glossary.import_csv(g.site.id, file.read(), encoding, only=only))
        if edited and request.form.get("seen") != seen:
            raise InputError("Someone changed this term after you opened it. See the list, and save again if need be.")
        counts = glossary.save(g.site.id, [_entry(in_full=edited is not None)])
    except InputError as error:
        return refused("glossary", error, **_listed(entry=request.form, seen=seen))
    return done("terms.terms", "saved" if edited or counts["added"] else "merged")


def _entry(*, in_full: bool) -> Entry:
    """Only the form that showed a term's rules can take one away."""
    term, *texts = (one_line(request.form.get(name, "")) for name in ("term", "replacement", "definition"))
    if in_full:
        return Entry(term, "protected" in request.form, texts[0], texts[1])
    return Entry(term, "protected" in request.form or None, texts[0] or None, texts[1] or None)


@blueprint.get("/glossary.csv")
def export_terms() -> ResponseReturnValue:
    return download(glossary.export_csv(g.site.id), "glossary.csv")
