"""The scorer that other programs may import. `plainly.lab.evaluation` runs it on public sets."""
