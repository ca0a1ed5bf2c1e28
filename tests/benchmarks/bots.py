"""Plays one of today's bots against the `normal` bots of Talong 1.0, on one core.

Run as `python -m tests.benchmarks.bots`. A win that n players share counts as 1/n.
"""

import argparse
import time
from random import Random

from cli.commands.arena import interval
from engine import Match, MoveDue, Over, choose_move, find_game
from engine.bots.open_deck import OpenCards
from tests.benchmarks import released_bot


def play(rules, seats, level, seed):
    """One match with the bot at seat 0. Returns its share of the win, and each round's winner."""
    match = Match(rules, seats, Random(seed).randrange(seats))
    thoughts, went_out = Random(f"{seed}/bot"), []
    while not isinstance(match.ask, Over):
        cards = OpenCards([], [[] for _ in range(seats)], Random(f"{seed}/{len(went_out)}"))
        while isinstance(ask := cards.serve(match), MoveDue):
            view = match.view(ask.seat, cards.hands[ask.seat])
            move = released_bot.choose(view) if ask.seat else choose_move(view, level, thoughts)
            match.play(move)
            cards.follow(ask.seat, move)
        went_out.append(match.score(cards.hands).winner)
    winners = match.ask.winners
    return (0 in winners) / len(winners), went_out


def rate(wins, tries):
    low, high = interval(wins, tries)
    return f"{wins / tries:.1%} ({low:.1%} to {high:.1%}) of {tries}"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.bots", description=__doc__)
    parser.add_argument("level", choices=["easy", "normal", "hard"])
    parser.add_argument("--game", default="pesten")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rules = find_game(args.game).with_setting(*args.set)
    played = [play(rules, args.seats, args.level, f"{args.seed}/{n}") for n in range(args.matches)]
    shares = [share for share, _ in played]
    went_out = [winner for _, winners in played for winner in winners]
    print(f"Matches won:           {rate(sum(shares), args.matches)}")
    print(f"Matches won or shared: {rate(sum(map(bool, shares)), args.matches)}")
    print(f"Rounds won:            {rate(went_out.count(0), len(went_out))}")
    print(f"Processor time:        {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
