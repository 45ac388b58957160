"""A table starts standardised, with an α to suit. Homework seldom does, so say so."""

from dataclasses import replace
from functools import partial

from engine.messages import tr
from engine.problem.problem import Problem
from engine.wording.numbers import short
from gui.notices import Notice, Notices
from gui.state.session import Session

TOPIC = "textbook settings"


class TextbookOffer:
    """It stands until the user changes something, or goes on to other work."""

    def __init__(self, session: Session, notices: Notices) -> None:
        self._session, self._notices = session, notices
        for signal in (session.edited, session.replaced):
            signal.connect(lambda *_: notices.withdraw(TOPIC))

    def make(self, notes: Notice | None) -> None:
        """The bar shows one notice, so this one repeats the `notes` that it covers."""
        settings, alpha = self._session.problem.settings, Problem.blank().settings.alpha
        text = tr("Standardised, with α = {alpha}, to train quickly. Checking homework?")
        title = tr("Textbook settings: raw values, α = {alpha}").format(alpha=short(alpha, 3))

        def accept() -> None:
            self._session.reset(self._session.problem.changed(standardize=False, alpha=alpha))

        said = text.format(alpha=short(settings.alpha, 3))
        offer = Notice(said, buttons=((title, accept),), topic=TOPIC)
        if notes:
            closed = partial(self._notices.dismiss, notes)
            offer = replace(offer, text=f"{notes.text}\n{said}", tone=notes.tone, closed=closed)
        self._notices.post(offer)
