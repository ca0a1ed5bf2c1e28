"""A small bot. Run it with the command that seats it: `python bot.py talong play --json`."""

import json
import subprocess
import sys


def choose(turn):
    """Lays as many cards as it can, and saves those that name a suit."""
    plays = [move for move in turn["legal"] if move not in ("draw", "pass")]
    return max(plays or turn["legal"], key=lambda move: (":" not in move, len(move.split())))


def with_call(move, hand, rules):
    """Calls whenever it is free of charge, or else only when a call is due."""
    if not rules["call"] or move.startswith(("give", "swap", "suit")):
        return move
    left = len(hand) - (0 if move in ("draw", "pass") else len(move.split()))
    warns = rules.get("second_call") and rules["second_call_at"] == "two_left"
    due = left <= 1 or (warns and left == 2 and move not in ("draw", "pass"))
    return move + " call" if due or not rules.get("false_call") else move


pipe = subprocess.PIPE
with subprocess.Popen(sys.argv[1:], stdin=pipe, stdout=pipe, encoding="utf-8") as talong:
    for line in talong.stdout:
        event = json.loads(line)
        if event["event"] == "start":
            seat, rules = event["seat"], event["rules"]
        elif event["event"] == "turn":
            move = with_call(choose(event), event["hand"], rules)
            print(json.dumps({"move": move}), file=talong.stdin, flush=True)
        elif event["event"] == "error":
            print(event["message"], file=sys.stderr)
        elif event["event"] == "end":
            print("won" if seat in event["winners"] else "lost", event["totals"])
sys.exit(talong.returncode)
