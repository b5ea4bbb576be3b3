"""Saved web pages, served so that they stand still, in a design system that public sites use."""

import re
from urllib.parse import quote

from support.browser import npm_file

# Their own scripts would change the DOM under a comparison, and their other files are not saved.
POLICY = {"Content-Security-Policy": "default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:"}
SHEETS = {
    "/govuk.css": "govuk-frontend/dist/govuk/govuk-frontend.min.css",
    "/uswds.css": "@uswds/uswds/dist/css/uswds.min.css",
    "/bootstrap.css": "bootstrap/dist/css/bootstrap.min.css",
}
# These systems style by class, where the sites' own sheets styled plain elements.
CLASSES = {
    "/govuk.css": {
        **{"h1": "govuk-heading-xl", "h2": "govuk-heading-l", "h3": "govuk-heading-m", "h4": "govuk-heading-s"},
        **{"ul": "govuk-list govuk-list--bullet", "ol": "govuk-list govuk-list--number"},
        **{"table": "govuk-table", "td": "govuk-table__cell", "th": "govuk-table__header"},
        **{"p": "govuk-body", "a": "govuk-link", "blockquote": "govuk-inset-text"},
    },
    "/uswds.css": {"body": "usa-prose", "table": "usa-table"},
    "/bootstrap.css": {"table": "table"},
}
COLUMN = "<style>body { box-sizing: border-box; max-width: 760px; margin: 0 auto; padding: 0 24px }</style>"
# Saved pages have lost the rules that folded their menus away. Start where the prose does.
TO_PROSE = """() => [...document.querySelectorAll("p")]
    .find(p => p.checkVisibility() && !p.closest("header, nav") && p.innerText.split(/\\s+/).length >= 20)
    ?.scrollIntoView({behavior: "instant"})"""


def serve_saved(mock, folder):
    """The address of each page in `folder`, by file name."""
    return {path.name: serve_page(mock, path) for path in sorted(folder.glob("*.html"))}


def serve_page(mock, path):
    html = path.read_text("utf-8", errors="replace")
    sheet = "/govuk.css" if "govspeak" in html else "/uswds.css" if "usa-banner" in html else "/bootstrap.css"
    if sheet not in mock.files:
        mock.files[sheet] = npm_file(SHEETS[sheet])
    for tag, names in CLASSES[sheet].items():
        html = re.sub(rf'<{tag}(?=[\s>])(?:([^>]*?\s)class="([^"]*)")?', rf'<{tag} \1class="{names} \2"', html)
    route = f"/saved/{quote(path.name)}"
    mock.files[route] = (html.replace("</head>", f'<link rel="stylesheet" href="{sheet}">{COLUMN}</head>', 1), POLICY)
    return mock.url + route
