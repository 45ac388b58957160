"""The class and the term whose numbers are spelt out. The panels share them."""

from typing import NamedTuple

from gui.state.session import Session


class Followed(NamedTuple):
    label: int  # 0 with two classes, which have one row of weights
    term: int  # b comes last


def followed(session: Session) -> Followed:
    rows, size = session.snapshot.model.rows.shape
    return Followed(*divmod(min(max(session.view.weights.weights_row, 0), rows * size - 1), size))


def follow(session: Session, **change: int) -> None:
    label, term = followed(session)._replace(**change)
    session.set_view(weights_row=label * session.snapshot.model.rows.shape[1] + term)
