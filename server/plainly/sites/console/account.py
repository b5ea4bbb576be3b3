"""Signing in and out, and settings."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue
from limits import RateLimitItemPerMinute

from plainly.core.errors import InputError
from plainly.sites import editors, registry
from plainly.sites.access import client_address, spend
from plainly.sites.console.frame import done, refused, show
from plainly.sites.console.held import HeldForm
from plainly.web.errors import Busy

blueprint = Blueprint("account", __name__)

_TRIES_PER_ACCOUNT = RateLimitItemPerMinute(10, 10)
_TRIES_PER_ADDRESS = RateLimitItemPerMinute(40, 10)


def _count_try(email: str) -> None:
    message = "There have been too many tries. Wait 10 minutes."
    spend(_TRIES_PER_ADDRESS, f"login from {client_address()}", message)
    spend(_TRIES_PER_ACCOUNT, f"login as {editors.normal_email(email)}", message)


@blueprint.route("/login", methods=["GET", "POST"])
def login() -> ResponseReturnValue:
    if request.method != "POST":
        return show("login")
    email, held = request.form.get("email", ""), HeldForm.carried()
    try:
        _count_try(email)
        if not (token := editors.sign_in(email, request.form.get("password", ""))):
            raise InputError("The email address or the password is not right.")
    except (InputError, Busy) as error:
        return refused("login", error, held=held)
    g.token = token
    return show("held", held=held) if held else done("review.queue", None)


@blueprint.post("/logout")
def logout() -> ResponseReturnValue:
    editors.sign_out(g.token)
    return done("account.login", "signed_out")


def _facts() -> dict[str, object]:
    return {"origins": registry.origins_of(g.site.id), "tag": registry.script_tag(g.site, request.host_url)}


@blueprint.route("/settings", methods=["GET", "POST"])
def settings() -> ResponseReturnValue:
    if request.method != "POST":
        return show("settings", **_facts())
    registry.update_site(g.site.id, approved_only="approved_only" in request.form)
    return done("account.settings", "saved")


@blueprint.post("/password")
def password() -> ResponseReturnValue:
    _count_try(g.editor.email)
    try:
        editors.change_password(g.editor, request.form.get("old", ""), request.form.get("new", ""), g.token)
    except InputError as error:
        return refused("settings", error, **_facts())
    return done("account.settings", "password")
