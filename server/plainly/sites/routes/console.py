"""/console, where a site's editors work."""

from plainly.sites.console import account, editing, progress
from plainly.sites.console.frame import blueprint

for part in (account, editing, progress):
    blueprint.register_blueprint(part.blueprint)
