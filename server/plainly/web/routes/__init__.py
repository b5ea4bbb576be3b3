"""Each module here exports a Flask `blueprint`, which `web.app` registers. See `simplify` for the pattern."""
