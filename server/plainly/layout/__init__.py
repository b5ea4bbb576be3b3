"""Setting a sentence out in lines and lists, without changing its words."""

from plainly.layout.stage import set_out

__all__ = ["set_out"]
