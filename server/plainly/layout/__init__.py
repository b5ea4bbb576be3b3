"""Setting a sentence out in lines and lists, without changing its words."""
