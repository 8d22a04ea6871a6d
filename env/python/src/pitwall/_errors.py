class MaskedActionError(ValueError):
    """In strict mode, an action was not legal. No race has changed."""


class EngineError(RuntimeError):
    """The Go engine failed, or is gone."""
