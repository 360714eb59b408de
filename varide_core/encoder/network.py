"""Words to vectors: the mean of their sub-words, two thirds of the way up the encoder."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from varide_core.arrays import Array, offsets_of
from varide_core.errors import VarideError

_BATCH_PIECES = 1500
_WORD_PIECES = 24  # of a longer string, such as an address, the rest says nothing more


class Network:
    def __init__(self, folder: Path) -> None:
        import torch
        import transformers

        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        local: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
        try:
            config = transformers.AutoConfig.from_pretrained(folder, **local)
            # Upper layers specialise in pretraining's own task, so they are not even loaded.
            config.num_hidden_layers = max(config.num_hidden_layers * 2 // 3, 1)
            self._tokeniser = transformers.AutoTokenizer.from_pretrained(
                folder, add_prefix_space=True, **local
            )
            model = transformers.AutoModel.from_pretrained(
                folder, config=config, use_safetensors=True, **local
            )
            self._window = min(config.max_position_embeddings - 4, 256)
        except Exception as error:  # transformers lets through whatever its file readers raise
            raise VarideError(f"{folder.name} cannot be used as an encoder ({error}).") from None
        self._device = torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._model, self.width = model.eval().to(self._device), config.hidden_size
        self._marks = self._tokeniser("")["input_ids"]

    def encode(self, sentences: list[list[str]]) -> Array:
        """Shape (words, width), sentence after sentence."""
        words = [word for sentence in sentences for word in sentence]
        distinct = list(dict.fromkeys(words))
        cut = self._tokeniser(distinct, add_special_tokens=False)["input_ids"]
        unknown = [self._tokeniser.unk_token_id]
        pieces_of = {
            word: ids[:_WORD_PIECES] or unknown for word, ids in zip(distinct, cut, strict=True)
        }
        pieces = [piece for word in words for piece in pieces_of[word]]
        starts = offsets_of([len(pieces_of[word]) for word in words])
        bounds = starts[offsets_of([len(sentence) for sentence in sentences])].tolist()
        # A long sentence is read in overlapping windows, whose vectors are averaged.
        step = self._window // 2
        windows = [
            range(first, min(first + self._window, end))
            for start, end in zip(bounds, bounds[1:], strict=False)
            for first in range(start, max(end - step, start + 1), step)
        ]
        total, seen = (
            np.zeros((len(pieces), self.width), np.float32),
            np.zeros((len(pieces), 1), np.float32),
        )
        for batch in _batches(windows):
            states = self._run([pieces[window.start : window.stop] for window in batch])
            for window, state in zip(batch, states, strict=True):
                total[window.start : window.stop] += state[1 : len(window) + 1]
                seen[window.start : window.stop] += 1
        return (
            np.add.reduceat(total / seen, starts[:-1]) / np.diff(starts).astype(np.float32)[:, None]
        )

    def _run(self, rows: list[list[int]]) -> Array:
        import torch

        marked = [[self._marks[0], *row, self._marks[-1]] for row in rows]
        padded = self._tokeniser.pad(
            {"input_ids": marked}, padding_side="right", return_tensors="pt"
        )
        with torch.inference_mode():
            return self._model(**padded.to(self._device)).last_hidden_state.float().cpu().numpy()


def _batches(windows: list[range]) -> Iterator[list[range]]:
    """Windows of like length together, so that little work goes into padding."""
    batch: list[range] = []
    for window in sorted(windows, key=len):
        if batch and (
            len(window) * (len(batch) + 1) > _BATCH_PIECES or len(window) > 1.15 * len(batch[0]) + 1
        ):
            yield batch
            batch = []
        batch.append(window)
    yield batch
