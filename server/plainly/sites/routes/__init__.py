"""Site owners' routes. Each module exports a `blueprint`, which `sites.app` registers."""
