"""Frozen linear layers in int8, which about doubles the speed of training on a processor without bfloat16."""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch


def _multiplier(weight: Any) -> Callable[[Any], Any]:
    scales, zeros = weight.abs().amax(1) / 127 + 1e-12, torch.zeros(len(weight), dtype=torch.long)
    quantised = torch.quantize_per_channel(weight.contiguous(), scales, zeros, 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(quantised, None)

    def multiply(rows: Any) -> Any:
        # The kernel has one scale for all rows, under which a small row would round to nothing.
        sizes = rows.abs().amax(-1, keepdim=True) + 1e-20
        return torch.ops.quantized.linear_dynamic(rows / sizes, packed, True).mul_(sizes)

    return multiply


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: Any, onward: Any, back: Any, bias: Any) -> Any:
        context.back = back
        return onward(rows).add_(bias)

    @staticmethod
    def backward(context: Any, gradient: Any) -> Any:
        return context.back(gradient), None, None, None


def multiply_in_int8(model: Any) -> None:
    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear) and layer.bias is not None and not layer.weight.requires_grad:
            weight = layer.weight.data.float()
            layer.forward = partial(_forward, _multiplier(weight), _multiplier(weight.T), layer.bias.data)


def _forward(onward: Any, back: Any, bias: Any, rows: Any) -> Any:
    return _Product.apply(rows, onward, back, bias)
