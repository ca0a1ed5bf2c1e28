"""The form with which a host changes a lobby's terms."""

import p2p
from cli.shared.forms.model import Form
from cli.shared.forms.table import TableForm
from cli.shared.new_table import NewTable
from cli.shared.seat_controller import SeatController


def next_match_form(seat: SeatController, lobby: p2p.Lobby, sitter: p2p.Sitter) -> Form:
    def done(new: NewTable) -> None:
        terms = new.terms
        seat.request(
            p2p.orders.ChangeTerms(
                terms.rules, terms.seats, terms.bots, terms.turn_time, terms.grace
            )
        )

    now = p2p.Terms(
        lobby.rules, lobby.seats, sum(lobby.bots), turn_time=lobby.turn_time, grace=lobby.grace
    )
    return TableForm.between_matches(sitter.home, now, sitter.level, done)
