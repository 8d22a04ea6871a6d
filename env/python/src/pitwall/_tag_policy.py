"""A policy for sb3-contrib's MaskablePPO that reads the tags of actions."""

from collections.abc import Mapping, Sequence
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.torch_layers import CombinedExtractor
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ._options import Encoding
from .torch import Policy

Observations = Mapping[str, Tensor]


class TagPolicy(MaskableActorCriticPolicy):
    """Scores each legal action by what it leads to, as Pitwall's own networks do, in place of an output for each action.

    It needs ``observation="tagged"``, and ``policy_kwargs={"encoding": env.encoding}``. ``net_arch`` has the widths of
    the layers that the policy and the value share. ``network`` is a ``pitwall.torch.Policy``: it can be given to
    ``evaluate``, and saved as a checkpoint.
    """

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        encoding: Encoding | None = None,
        net_arch: Sequence[int] = (128, 128),
        **settings: Any,
    ) -> None:
        if not isinstance(observation_space, spaces.Dict) or "tags" not in observation_space.spaces:
            raise ValueError('TagPolicy reads the tags of actions: make the environment with observation="tagged"')
        if encoding is None or observation_space["features"].shape != (len(encoding.features),):
            raise ValueError('TagPolicy needs the environment\'s encoding: give policy_kwargs={"encoding": env.encoding}')
        self.encoding = encoding
        settings["features_extractor_class"] = CombinedExtractor  # which takes a Dict, and goes unused
        super().__init__(observation_space, action_space, lr_schedule, list(net_arch), **settings)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = Policy(self.encoding, self.net_arch)
        self.optimizer = self.optimizer_class(self.parameters(), lr=lr_schedule(1), **self.optimizer_kwargs)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        return dict(super()._get_constructor_parameters(), encoding=self.encoding)

    def _judge(self, observations: Observations, masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        """The legal actions, the log of each one's chance, and the value. A mask can only take actions away."""
        counts = observations["count"].view(-1)
        width = max(1, int(counts.max()))
        legal = observations["legal"][:, :width].long()
        output = self.network(observations["features"].float(), observations["tags"][:, :width].to(torch.uint8), counts)
        logits = output.logits
        if masks is not None:
            allowed = torch.as_tensor(masks, device=legal.device).reshape(len(legal), -1).gather(1, legal)
            logits = logits.masked_fill(allowed == 0, -1e9)
        return legal, logits.log_softmax(1), output.value[:, None]

    def forward(self, obs: Observations, deterministic: bool = False, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        legal, logs, values = self._judge(obs, action_masks)
        picks = logs.argmax(1, keepdim=True) if deterministic else torch.multinomial(logs.exp(), 1)
        return legal.gather(1, picks)[:, 0], values, logs.gather(1, picks)[:, 0]

    def evaluate_actions(self, obs: Observations, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        legal, logs, values = self._judge(obs, action_masks)
        picks = (legal == actions.view(-1, 1)).byte().argmax(1, keepdim=True)  # the first, since the padding is action 0
        return values, logs.gather(1, picks)[:, 0], -(logs.exp() * logs).sum(1)

    def predict_values(self, obs: Observations) -> Tensor:
        return self._judge(obs)[2]

    def _predict(self, observation: Observations, deterministic: bool = False, action_masks: Any = None) -> Tensor:
        return self.forward(observation, deterministic, action_masks)[0]

    def get_distribution(self, obs: Observations, action_masks: Any = None) -> Any:
        legal, logs, _ = self._judge(obs, action_masks)
        logits = logs.new_full((len(legal), len(self.encoding.actions)), -1e9).scatter_reduce(1, legal, logs, "amax")
        return self.action_dist.proba_distribution(logits)
