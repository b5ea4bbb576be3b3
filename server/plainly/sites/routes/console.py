"""/console, where a site's editors work."""

from plainly.sites.console import account, desk, export, progress, review, terms
from plainly.sites.console.frame import blueprint

for part in (account, desk, export, progress, review, terms):
    blueprint.register_blueprint(part.blueprint)
