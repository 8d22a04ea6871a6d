"""``python -m pitwall`` is the pitwall command."""

from ._binary import main

main()
