"""Every option of a rule file, each defined once.

Reading, checking, writing and the form all follow from this. What an effect does is in `effects/`,
and what the other options do is in `engine.play`.
"""

# ruff: noqa: RUF009 (each of these calls makes a `dataclasses.field`)

from dataclasses import MISSING, dataclass, fields
from typing import Literal

from engine.rules.effects import hands, penalties, turn_order
from engine.rules.option import Group, Option, effect, flag, option, ranks
from engine.rules.option_types import Choice, Flag, Number, PerRank, Ranks, RanksPerRank, Words
from engine.text import Text

MAX_ROUNDS = 1000

# A name is a rank, such as "Q", or a single card, such as "QS".
Names = tuple[str, ...]
Amounts = tuple[tuple[str, int], ...]

_NONE = Text("none")


@dataclass(frozen=True)
class OptionValues:
    """The fields of `Rules`. Stored games rest on their order and defaults: add new ones last."""

    # The formatter would give every argument a line, and hide the labels among them.
    # fmt: off
    name: str
    title: str = option(
        MISSING, Words(1, 32), Group.DEAL,
        Text("Name of these rules"),
        Text("The name that players see."),
    )
    decks: int = option(
        0, Number(0, 4, Text("as needed")), Group.DEAL,
        Text("Decks"),
        Text("Decks shuffled together. 0 is one up to five seats, else two."),
    )
    jokers: int = option(
        0, Number(0, 4), Group.DEAL,
        Text("Jokers in each deck"),
        Text("Jokers in each deck. A joker is always wild."),
    )
    lowest_rank: int = option(
        2, Number(2, 9), Group.DEAL,
        Text("Lowest rank in the deck"),
        Text("The lowest rank in the deck. 7 gives 32 cards."),
    )
    hand_size: int = option(
        7, Number(1, 30), Group.DEAL,
        Text("Cards dealt to each player"),
        Text("Cards dealt to each player."),
    )
    hand_size_for_two: int = option(
        0, Number(0, 30, Text("the same")), Group.DEAL,
        Text("Cards dealt at a table of two"),
        Text("Cards dealt to each at a table of two. 0 is as at any table."),
    )
    turn_up: bool = option(
        True, Flag(), Group.DEAL,
        Text("A first card is turned up"),
        Text("A first card is turned up. Otherwise any card may be led."),
    )
    first_card_back: Names = ranks(
        Text("Goes back if it is turned up first"),
        Text("Ranks that go back into the stock when turned up first."),
        needs="turn_up",
    )
    first_card_acts: bool = flag(
        Group.DEAL,
        Text("The first card has its effect"),
        Text("The card that is turned up has its effect."),
        needs="turn_up",
    )
    wild: Names = ranks(
        Text("Goes on anything and names a suit"),
        Text("Ranks that are playable on anything and name a suit."),
        folk_names="kleur_kiezen byt_färg välj_färg wünschen",
    )
    not_on_itself: Names = option(
        (), Ranks(cards=False), Group.CARDS,
        Text("May not go on its own rank"),
        Text("Ranks that may not be played on their own rank, nor as a set."),
    )
    skip: Names = effect(turn_order.Skip())
    reverse: Names = effect(turn_order.Reverse())
    again: Names = effect(turn_order.Again())
    draw_after_again: bool = flag(
        Group.PLAYING,
        Text("Who plays again must play or draw"),
        Text("Who plays again must play or draw. Otherwise they may pass."),
        needs="again",
    )
    others_draw: Amounts = effect(penalties.OthersDraw())
    draw: Amounts = effect(penalties.Penalty())
    stacking: Literal["none", "same", "mixed"] = option(
        "same",
        Choice({"none": Text("nothing"), "same": Text("same rank"), "mixed": Text("any penalty")}),
        Group.PENALTIES,
        Text("What passes a penalty on"),
        Text("What answers a penalty: nothing, the same rank, or any rank with a penalty."),
        needs="draw", folk_names="stapelen stapla",
    )
    no_adding: Names = ranks(
        Text("Passes a penalty on without adding"),
        Text("Ranks that pass a penalty on without adding to it."),
        needs="draw",
    )
    play_after_penalty: bool = flag(
        Group.PENALTIES,
        Text("You may play after taking a penalty"),
        Text("Who has taken a penalty may then play."),
        needs="draw",
    )
    sets: bool = flag(
        Group.PLAYING,
        Text("Sets of one rank may be played"),
        Text("Several cards of one rank may be played together."),
    )
    set_by_rank: bool = flag(
        Group.PLAYING,
        Text("A set may start by matching the rank"),
        Text("A set's first card may match by rank as well as by suit."),
        needs="sets",
    )
    draw_by_choice: bool = flag(
        Group.DRAWING,
        Text("You may draw even if you can play"),
        Text("A player who could play may draw instead."),
    )
    draw_limit: int = option(
        1, Number(0, 20, Text("no limit")), Group.DRAWING,
        Text("Most cards drawn in a turn"),
        Text("The most cards drawn in a turn, one at a time. 0 is no limit."),
    )
    keep_drawn: bool = flag(
        Group.DRAWING,
        Text("You may keep a drawn card and pass"),
        Text("Who has drawn may pass, even with a playable card."),
    )
    no_finish: Names = ranks(
        Text("May not be your last card"),
        Text("Ranks on which nobody may go out."),
    )
    call: str | None = option(
        None, Words(0, 20), Group.CALLING,
        Text("The call before going out"),
        Text("What a player calls before going out. Empty for no call."),
        folk_names="laatste_kaart last_card lappen roep rop",
    )
    missed_call: int = option(
        2, Number(1, 10), Group.CALLING,
        Text("Cards for a forgotten call"),
        Text("Cards drawn for going out without the call."),
        needs="call",
    )
    sneak_exit: bool = flag(
        Group.CALLING,
        Text("Going out with a set needs no call"),
        Text("Going out with a set needs no call."),
        needs="sets call", folk_names="smygutgång",
    )
    rounds: int = option(
        1, Number(0, MAX_ROUNDS, Text("no limit")), Group.SCORING,
        Text("Rounds"),
        Text("Rounds in a match. 0 plays on until the target is reached."),
        folk_names="rondes omgångar",
    )
    target: int = option(
        0, Number(0, 10_000, _NONE), Group.SCORING,
        Text("Total that ends the match"),
        Text("The match ends when a total reaches this. 0 is no target."),
    )
    scoring: Literal["held", "difference", "collect", "wins", "places"] = option(
        "held",
        Choice(
            {
                "held": Text("own cards"),
                "difference": Text("worst hand less own"),
                "collect": Text("winner takes all"),
                "wins": Text("one point a win"),
                "places": Text("by place"),
            },
            newer={"places": 2},
        ),
        Group.SCORING,
        Text("What a round scores"),
        Text(
            "A round scores one's own cards (lowest total wins), the worst hand less one's own, "
            "all cards for the winner, one point for the winner, or one for each player beaten."
        ),
    )
    values: Amounts = option(
        (), PerRank(Number(0, 1000)), Group.CARDS,
        Text("Points when left in a hand"),
        Text("What a card left in a hand is worth."),
    )
    other_value: int = option(
        0, Number(0, 1000), Group.SCORING,
        Text("Points for an ordinary card"),
        Text("What every other card is worth."),
    )
    pip_scoring: bool = flag(
        Group.SCORING,
        Text("Cards count their face value"),
        Text("Cards without a value of their own count their pips, and courts 10."),
    )
    steep_scoring: bool = flag(
        Group.SCORING,
        Text("Cards count 25, 15, 10 or 5"),
        Text("In place of all other values: eight 25, ace 15, ten and courts 10, rest 5."),
    )

    # Format 2.
    cancel: Names = effect(penalties.Cancel())
    pass_hands: Names = effect(hands.PassHands())
    pass_card: Names = effect(hands.PassCard())
    swap_hands: Names = effect(hands.SwapHands())
    show_hand: Names = effect(hands.ShowHand())
    not_on: tuple[tuple[str, Names], ...] = option(
        (), RanksPerRank(), Group.CARDS,
        Text("May not go on these ranks"),
        Text("For a rank, the ranks on which it may not be played."),
        since=2,
    )
    joker_suit: Literal["player", "any", "taker"] = option(
        "player",
        Choice(
            {
                "player": Text("its player names it"),
                "any": Text("anything follows"),
                "taker": Text("who draws names it"),
            }
        ),
        Group.PLAYING,
        Text("The suit after a joker"),
        Text("Who names the suit after a joker: its player, nobody, or who takes its penalty."),
        since=2, needs="jokers",
    )
    answer_skip: bool = flag(
        Group.PLAYING,
        Text("A skip can be passed on"),
        Text("A skip can be answered with the same rank, which passes it on."),
        since=2, needs="skip",
    )
    reverse_for_two: bool = flag(
        Group.PLAYING,
        Text("With two players a reverse plays again"),
        Text("With two players, a reverse gives the same player another turn."),
        since=2, needs="reverse",
    )
    sets_add_up: bool = flag(
        Group.PLAYING,
        Text("The effects of a set add up"),
        Text("Every card of a set has its effect, so that three twos are six."),
        since=2, needs="sets",
    )
    wild_on_penalty: bool = flag(
        Group.PENALTIES,
        Text("A wild card passes a penalty on"),
        Text("A wild card may be played under a penalty, and passes it on."),
        since=2, needs="draw",
    )
    draw_ends_turn: bool = flag(
        Group.DRAWING,
        Text("Drawing ends your turn"),
        Text("Drawing takes one card and ends the turn."),
        since=2,
    )
    no_special_finish: bool = flag(
        Group.CALLING,
        Text("No going out on a special card"),
        Text("Nobody may go out on a card that is wild or has an effect."),
        since=2, folk_names="niet_uit_met_pestkaart pestkaart",
    )
    finish_penalty: int = option(
        0, Number(0, 10, Text("not allowed")), Group.CALLING,
        Text("Cards for a forbidden last card"),
        Text("Cards drawn for a last card on which nobody may go out. 0 makes it unplayable."),
        since=2,
    )
    false_call: int = option(
        0, Number(0, 10, _NONE), Group.CALLING,
        Text("Cards for a false call"),
        Text("Cards drawn for calling with too many cards left. 0 makes it a mere bluff."),
        since=2, needs="call",
    )
    second_call: str | None = option(
        None, Words(0, 20), Group.CALLING,
        Text("A second call"),
        Text("A second call, such as Mau Mau or Varning. Empty for none."),
        since=2, needs="call", folk_names="mau_mau varning",
    )
    second_call_at: Literal["last_card", "two_left"] = option(
        "last_card",
        Choice({"last_card": Text("with the last card"), "two_left": Text("at two cards left")}),
        Group.CALLING,
        Text("When the second call is made"),
        Text("The second call goes with the last card, or with a play that leaves two."),
        since=2, needs="second_call",
    )
    play_on: bool = flag(
        Group.CALLING,
        Text("Play goes on for the places"),
        Text("When a player is out, the rest play on until one is left."),
        since=2, folk_names="doorspelen spela_vidare",
    )
    out_at: int = option(
        0, Number(0, 10_000, _NONE), Group.SCORING,
        Text("Total that puts a player out"),
        Text("A player whose total reaches this is out, and the rest go on. 0 is no limit."),
        since=2, folk_names="afvallen knockout utslagning",
    )
    out_breaks_tie: bool = flag(
        Group.SCORING,
        Text("Going out breaks a tie"),
        Text("Of players who tie for the match, the one who went out first most often wins."),
        since=2,
    )
    # fmt: on


OPTIONS: dict[str, Option] = {
    each.name: each.metadata["option"] for each in fields(OptionValues) if each.metadata
}
EFFECTS = {key: each.effect for key, each in OPTIONS.items() if each.effect}
