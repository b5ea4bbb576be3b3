"""Fine-tuning BART to rewrite under control tokens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from plainly.core.errors import InputError
from plainly.lab.training.loop import IGNORED, Example, Loss, Recipe, fit, go_on_from, save_adapter, with_adapter
from plainly.lab.training.pairs import Pair
from plainly.rewriter.controls import MAX_INPUT_TOKENS, controlled


def encode_pair(tokenizer: Any, pair: Pair) -> Example:
    spaced = (text and " " + text for text in (pair.source, pair.target, pair.context))
    source, target, context = (tokenizer.tokenize(text, split_special_tokens=True) for text in spaced)
    inputs = controlled(source, pair.control, context)
    # With <s> in the labels, many of BART-large's drafts start wrongly or come out empty.
    return tokenizer.convert_tokens_to_ids(inputs), tokenizer.convert_tokens_to_ids([*target, "</s>"])


def train_rewriter(
    pairs: Sequence[Pair], recipe: Recipe, out: Path, save_every: int = 200, start: Path | None = None
) -> Any:
    """`start` is an adapter to go on from."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.base, revision=recipe.revision)
    examples = [encode_pair(tokenizer, pair) for pair in pairs]
    examples = [example for example in examples if max(map(len, example)) <= MAX_INPUT_TOKENS]
    dropout = dict.fromkeys(["dropout", "attention_dropout", "activation_dropout"], recipe.dropout)
    model = with_adapter(transformers.AutoModelForSeq2SeqLM, recipe, "SEQ_2_SEQ_LM", **dropout)
    learnt = tokenizer.convert_tokens_to_ids(_go_on_from(start, model)) if start else []
    added = sorted({*learnt, *(token for inputs, target in examples for token in set(target) - set(inputs))})
    fit(model, examples, _mapped_loss(model, added), recipe, out / "checkpoints" / "last.pt", save_every)
    save_adapter(model, out)
    (out / "vocabulary.txt").write_text("\n".join(tokenizer.convert_ids_to_tokens(added)) + "\n", "utf-8")
    return model


def _go_on_from(start: Path, model: Any) -> list[str]:
    """Load the adapter's weights, and give the tokens that it may write."""
    if not (vocabulary := start / "vocabulary.txt").is_file():
        raise InputError(f"{start} is not a rewriter's adapter.")
    go_on_from(start, model)
    return vocabulary.read_text("utf-8").split()


def _mapped_loss(model: Any, added: list[int]) -> Loss:
    """The loss over just the tokens that the served decoder may write: a tenth of the vocabulary, so a third faster."""
    bart = model.get_base_model()
    always = torch.tensor(added, device=model.device)

    def loss(inputs: Any, mask: Any, labels: Any) -> Any:
        shifted = bart.prepare_decoder_input_ids_from_labels(labels)
        hidden = bart.model(inputs, mask, decoder_input_ids=shifted, use_cache=False).last_hidden_state
        allowed, real = torch.cat([always, inputs.flatten()]).unique(), labels != IGNORED
        logits = hidden[real] @ bart.lm_head.weight[allowed].T + bart.final_logits_bias[0, allowed]
        return torch.nn.functional.cross_entropy(logits.float(), torch.searchsorted(allowed, labels[real]))

    return loss
