"""A bot for Pitwall's arena: it goes as far as it can without risking a spin.

pitwall eval --driver exec:"python3 examples/bot.py" --against random
"""

import json
import sys
from typing import Any


def merit(choice: dict[str, Any]) -> tuple[bool, int]:
    preview = choice["preview"]
    if "distance" in preview:  # Formula
        reach = preview["distance"] - 2 * preview["brakes"]
    else:  # Heat, where "to" and "heat" each hold a least and a most
        reach = preview["to"][0] - 3 * preview["heat"][1] + preview.get("cool", 0)
    return "spin" not in preview, reach


for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "decide":
        best = max(request["legal"], key=merit)
        print(json.dumps({"id": request["id"], "action": best["action"]}), flush=True)
