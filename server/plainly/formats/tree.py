"""HTML as a tree whose elements know their places in the source."""

from xml.etree.ElementTree import Element

from plainly.formats.tags import End, Start, Text, decoded, events

_MOST_TEXTS, _MOST_CHARACTERS = 20, 1000


class Node(Element):
    """An element. Its text is in its tree's `texts`, from `first_text` up to `last_text`."""

    parent: "Node | None" = None
    start = 0
    end_tag: End | None = None
    first_text = 0
    last_text: int | None = None


class Tree:
    def __init__(self, html: str) -> None:
        self.source = html
        self.root = node = Node("")
        self.texts: list[Text] = []
        self.events: list[Node | End | Text] = []
        for event in events(html):
            if isinstance(event, Start):
                child = Node(event.name, event.attributes)
                child.parent, child.start, child.first_text = node, event.start, len(self.texts)
                node.append(child)
                node = child
            elif isinstance(event, Text):
                self.texts.append(event)
            else:
                node.end_tag, node.last_text = event if event.end > event.start else None, len(self.texts)
                node = self.root if node.parent is None else node.parent
            self.events.append(node if isinstance(event, Start) else event)
        self.nodes = [event for event in self.events if isinstance(event, Node)]

    def raw(self, text: Text) -> str:
        return self.source[text.start : text.end]

    def texts_in(self, node: Node) -> list[Text]:
        """The first few, so that nested elements do not read the whole page again and again."""
        last = len(self.texts) if node.last_text is None else node.last_text
        return self.texts[node.first_text : min(last, node.first_text + _MOST_TEXTS)]

    def opening_words(self, node: Node) -> str:
        pieces = (self.source[start : min(end, start + _MOST_CHARACTERS)] for start, end in self.texts_in(node))
        return decoded("".join(pieces))
