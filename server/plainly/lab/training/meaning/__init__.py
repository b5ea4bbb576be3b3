"""Learning the two files in models/meaning. Serving imports none of this."""
