from dataclasses import replace

from plainly.core.blocks import Block, Run
from plainly.core.profiles import Profile
from plainly.core.tasks import HardWord, Page, Task
from plainly.web.cache import BlockCache, MemoryStore
from support.rewriting import replaced

BLOCK = Block((Run("Commence \ud83d the DWP claim: commence "), Run("here", locked=True)))
RESULT = replace(replaced(BLOCK, {"commence": "start"}), hard_words=(HardWord(19, 24, "claim", "asking for money"),))


def task(block=BLOCK, **settled):
    return Task(block, Profile(), Page(**settled))


def filled(store=None, **settled):
    cache = BlockCache(store or MemoryStore(100_000, 60), "scope")
    cache.remember(task(**settled), RESULT, Page())
    return cache


def test_a_hit_gives_the_result_and_teaches_the_page():
    asked = task(terms={"unrelated": "other"})
    assert filled(terms={"commence": "start"}).recall(asked) == RESULT
    assert asked.page.terms == {"unrelated": "other", "commence": "start"}


def test_whatever_could_change_the_result_is_in_the_key():
    store = MemoryStore(100_000, 60)
    cache = filled(store)
    assert cache.recall(task()) == RESULT
    assert BlockCache(store, "another scope").recall(task()) is None
    assert cache.recall(task(terms={"commence": "begin"})) is None
    assert cache.recall(task(abbreviations={"DWP": "a department"})) is None
    assert cache.recall(task(replace(BLOCK, kind="heading"))) is None
    assert cache.recall(task(Block.of(BLOCK.text))) is None


def test_one_readers_long_form_never_reaches_another():
    assert filled(abbreviations={"DWP": "Defined With Prose elsewhere"}).recall(task()) is None


def test_the_store_keeps_to_its_size():
    store = MemoryStore(10_000, 60)
    for number in range(100):
        store.set(str(number), b"x" * 600)
    store.set("huge", b"x" * 20_000)
    assert [number for number in range(100) if store.get(str(number))] == list(range(90, 100))
    assert store.get("huge") is None


def test_a_provisional_result_is_recalled_only_while_there_can_be_no_better():
    store, provisional = MemoryStore(100_000, 60), replace(RESULT, provisional=True)
    usual, for_now = BlockCache(store, "scope"), BlockCache(store, "scope", for_now=True)
    usual.remember(task(), provisional, Page())
    assert (usual.recall(task()), for_now.recall(task())) == (None, provisional)
    usual.remember(task(), RESULT, Page())
    assert usual.recall(task()) == for_now.recall(task()) == RESULT
