"""The seeded, resumable LoRA training loop that every adapter is trained by."""

import hashlib
import json
import random
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import load_file, save_file
from tqdm import tqdm

from plainly.core.errors import InputError
from plainly.lab.training.frozen import multiply_in_int8
from plainly.runtime.sources import REVISIONS

IGNORED = -100
_LINEAR_LAYERS = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2", "query", "key", "value", "dense"]
"""Those of BART and of RoBERTa, without their heads."""
Example = tuple[list[int], list[int]]
"""Input ids and label ids."""
Loss = Callable[[Any, Any, Any], Any]
"""From a batch's input ids, attention mask and labels."""


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int
    batch_size: int
    learning_rate: float
    rank: int
    seed: int = 1
    dropout: float = 0.1
    layers: int | None = None
    """Keep only this many of an encoder's lower layers."""
    int8: bool = False
    """Multiply by the frozen weights in int8, on the CPU."""

    @property
    def revision(self) -> str | None:
        return REVISIONS.get(self.base)


def _has_bfloat16() -> bool:
    """Whether the hardware does it natively. Emulated, it is slower than float32."""
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()


def with_adapter(loader: Any, recipe: Recipe, task: str, **options: Any) -> Any:
    transformers.set_seed(recipe.seed)
    precision = torch.bfloat16 if _has_bfloat16() else torch.float32
    options |= {"num_hidden_layers": recipe.layers} if recipe.layers else {}
    model = loader.from_pretrained(recipe.base, revision=recipe.revision, dtype=precision, **options)
    config = LoraConfig(
        task_type=task,
        r=recipe.rank,
        lora_alpha=recipe.rank,
        target_modules=_LINEAR_LAYERS,
        revision=recipe.revision,
        layers_to_transform=list(range(recipe.layers)) if recipe.layers else None,
    )
    model = get_peft_model(model, config, revision=recipe.revision)
    for weight in model.parameters():
        if weight.requires_grad:
            weight.data = weight.data.float()
    if recipe.int8:
        if _has_bfloat16() or torch.cuda.is_available():
            raise InputError("--int8 is for a processor without bfloat16. This machine trains faster without it.")
        multiply_in_int8(model)
    return model.to("cuda" if torch.cuda.is_available() else "cpu")


def padded(rows: Sequence[Sequence[int]], filler: int, device: Any) -> Any:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device)


def mixed_precision(model: Any) -> Any:
    return torch.autocast(model.device.type, torch.bfloat16, enabled=_has_bfloat16())


def fit(
    model: Any, examples: Sequence[Example], loss_of: Loss, recipe: Recipe, checkpoint: Path, save_every: int
) -> None:
    """Train the adapter, going on from `checkpoint` if it is there."""
    batches = _batches(examples, recipe)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, recipe.learning_rate, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, len(batches) // 20, len(batches))
    run = hashlib.sha256(json.dumps([asdict(recipe), examples]).encode()).hexdigest()
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=model.device)
        if saved["run"] != run:
            raise InputError(f"{checkpoint} was made with other data or options. Delete it, or choose another folder.")
        set_peft_model_state_dict(model, saved["adapter"])
        optimizer.load_state_dict(saved["optimizer"])
        schedule.load_state_dict(saved["schedule"])
        done = saved["step"]

    model.train()
    pieces = 1
    progress = tqdm(range(done, len(batches)), initial=done, total=len(batches), unit="batch", mininterval=5)
    for step in progress:
        torch.manual_seed(recipe.seed * 1_000_000 + step)  # so that a resumed run has the same dropout
        while True:
            optimizer.zero_grad()
            try:
                loss = _accumulate(model, loss_of, batches[step], pieces)
                break
            except torch.OutOfMemoryError:
                if pieces >= recipe.batch_size:
                    raise
                pieces *= 2
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        schedule.step()
        progress.set_postfix(loss=f"{loss:.3f}", refresh=False)
        if (step + 1) % save_every == 0:
            state = {"optimizer": optimizer.state_dict(), "schedule": schedule.state_dict(), "step": step + 1}
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            partial = checkpoint.with_suffix(".partial")
            torch.save(state | {"run": run, "adapter": get_peft_model_state_dict(model)}, partial)
            partial.replace(checkpoint)
    model.eval()


def go_on_from(start: Path, model: Any) -> None:
    try:
        set_peft_model_state_dict(model, load_file(start / "adapter_model.safetensors"))
    except (OSError, RuntimeError) as error:
        raise InputError(f"{start} is not an adapter for this --base and --rank.") from error


def fit_tagger(
    examples: Sequence[Example], labels: int, recipe: Recipe, out: Path, save_every: int, start: Path | None = None
) -> Any:
    """Train and save an encoder that gives some of its tokens a label. `start` is an adapter to go on from."""
    dropout = dict.fromkeys(["hidden_dropout_prob", "attention_probs_dropout_prob"], recipe.dropout)
    model = with_adapter(
        transformers.AutoModelForTokenClassification, recipe, "TOKEN_CLS", num_labels=labels, **dropout
    )

    if start:
        go_on_from(start, model)

    def loss(inputs: Any, mask: Any, wanted: Any) -> Any:
        logits = model(input_ids=inputs, attention_mask=mask).logits
        return torch.nn.functional.cross_entropy(logits.float().flatten(0, 1), wanted.flatten(), ignore_index=IGNORED)

    fit(model, examples, loss, recipe, out / "checkpoints" / "last.pt", save_every)
    save_adapter(model, out)
    return model


def save_adapter(model: Any, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    model.peft_config["default"].save_pretrained(folder)
    halves = {name: weight.half().contiguous() for name, weight in get_peft_model_state_dict(model).items()}
    save_file(halves, folder / "adapter_model.safetensors")


def _batches(examples: Sequence[Example], recipe: Recipe) -> list[list[Example]]:
    """Shuffled batches of similar length, which waste little on padding."""
    rng, batches = random.Random(recipe.seed), []
    for _ in range(recipe.epochs):
        ordered = sorted(examples, key=lambda example: len(example[0]) + len(example[1]) + rng.uniform(0, 6))
        epoch = [ordered[start : start + recipe.batch_size] for start in range(0, len(ordered), recipe.batch_size)]
        rng.shuffle(epoch)
        batches += epoch
    return batches


def _accumulate(model: Any, loss_of: Loss, batch: list[Example], pieces: int) -> float:
    """Add the batch's gradient, in as many pieces as the GPU's memory needs."""
    total = 0.0
    for piece in filter(None, (batch[index::pieces] for index in range(pieces))):
        inputs = padded([example[0] for example in piece], model.config.pad_token_id, model.device)
        labels = padded([example[1] for example in piece], IGNORED, model.device)
        with mixed_precision(model), disable_input_dtype_casting(model):
            loss = loss_of(inputs, inputs != model.config.pad_token_id, labels)
        loss = loss * len(piece) / len(batch)
        loss.backward()
        total += loss.item()
    return total
