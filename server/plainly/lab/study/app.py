"""The rating pages: plain forms with no script. No page, address or field says which system wrote a text."""

from collections.abc import Mapping, Sequence

from flask import Flask, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from plainly.lab.study.questions import BACKGROUND, MAX_ANSWER, MAX_COMMENT, SCALES
from plainly.lab.study.store import Rater, Study

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _background(form: Mapping[str, str]) -> dict[str, str]:
    answers = {question.key: form.get(question.key, "").strip() for question in BACKGROUND}
    for question in BACKGROUND:
        answer = answers[question.key]
        if len(answer) > MAX_ANSWER or (answer and question.answers and answer not in question.answers):
            abort(400, f"Go back and check your answer to: {question.question}")
    return answers


def _scores(form: Mapping[str, str]) -> dict[str, int]:
    """The scales that have a valid answer."""
    return {scale.key: value for scale in SCALES for value in scale.answers if form.get(scale.key) == str(value)}


def create_app(study: Study, trusted_hosts: Sequence[str] | None = None) -> Flask:
    app = Flask(__name__)
    app.config.update(TRUSTED_HOSTS=trusted_hosts, MAX_CONTENT_LENGTH=64 * 1024)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    total = len(study.items)

    def known(token: str) -> Rater:
        return study.rater(token) or abort(404, "This link is not part of the study. Check that it is complete.")

    @app.before_request
    def refuse_other_sites() -> None:
        origin = request.headers.get("Origin")
        if request.method == "POST" and origin and origin.partition("://")[2] != request.host:
            abort(403, "Answers can only be sent from the study's own pages.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def explain(error: HTTPException) -> ResponseReturnValue:
        return render_template("problem.html", message=error.description), error.code or 500

    @app.get("/")
    def welcome() -> str:
        return render_template("welcome.html", questions=BACKGROUND, total=total, max_answer=MAX_ANSWER)

    @app.post("/")
    def start() -> Response:
        return redirect(url_for("resume", token=study.add_rater(_background(request.form)).token), 303)

    @app.get("/rate/<token>")
    def resume(token: str) -> ResponseReturnValue:
        rater = known(token)
        left = set(range(1, total + 1)) - {rating.position for rating in study.ratings(rater)}
        if left:
            return redirect(url_for("rate", token=token, position=min(left)), 303)
        return render_template("done.html", token=token, total=total)

    @app.route("/rate/<token>/<int:position>", methods=["GET", "POST"])
    def rate(token: str, position: int) -> ResponseReturnValue:
        rater, missing = known(token), []
        if not 1 <= position <= total:
            abort(404, f"This study has {total} pairs of texts.")
        if request.method == "POST":
            scores, comment = _scores(request.form), request.form.get("comment", "").replace("\r\n", "\n").strip()
            if len(comment) > MAX_COMMENT:
                abort(400, f"Go back and shorten your comment to {MAX_COMMENT} characters.")
            missing = [scale for scale in SCALES if scale.key not in scores]
            if not missing:
                study.rate(rater, position, scores, comment)
                return redirect(url_for("resume", token=token), 303)
        else:
            earlier = next((rating for rating in study.ratings(rater) if rating.position == position), None)
            scores, comment = (earlier.scores, earlier.comment) if earlier else ({}, "")
        item = study.order(rater)[position - 1]
        page = render_template(
            "rate.html",
            token=token,
            position=position,
            total=total,
            source=item.source,
            output=item.output,
            scales=SCALES,
            scores=scores,
            missing=missing,
            comment=comment,
            max_comment=MAX_COMMENT,
        )
        return page, 400 if missing else 200

    return app
