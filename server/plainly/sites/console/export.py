"""Taking approved wording back to the site."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from plainly.core.errors import InputError
from plainly.sites import exports, pages, reading
from plainly.sites.console.frame import refused, screenful, show, uploaded_files
from plainly.sites.replies import download

blueprint = Blueprint("export", __name__)


@blueprint.route("/export", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    listed = screenful(exports.pages_with_approvals(g.site.id))
    if request.method != "POST":
        return show("export", **listed)
    try:
        documents = [(name, reading.read(data, name)) for name, data in uploaded_files()]
        if not documents:
            raise InputError("Choose at least one file.")
    except InputError as error:
        return refused("export", error, **listed)
    files = [(exports.file_name(name), exports.with_approved(g.site, document)) for name, document in documents]
    return download(files[0][1], files[0][0]) if len(files) == 1 else download(exports.zipped(files), "pages.zip")


@blueprint.get("/approved.csv")
def wording() -> ResponseReturnValue:
    return download(exports.approved_csv(g.site.id), "approved.csv")


@blueprint.get("/pages/<int:number>/approved.html")
def page(number: int) -> ResponseReturnValue:
    found = pages.find(g.site.id, number)
    return download(exports.approved_page(g.site, found), exports.file_name(found.name))
