"""A view that is for two classes gives way to a line, and comes back."""

from engine.files.loading import example_workspace
from engine.runs.snapshot import take_snapshot
from gui.layout.cards import Card
from gui.state.analyses import Analyses
from gui.state.session import Session


def test_a_two_class_view_says_so_while_there_are_more(qtbot, new_user):
    new_user()  # sets the theme
    session = Session(example_workspace("overlap"))
    card = Card(session, Analyses(session, threaded=False))
    qtbot.addWidget(card)
    card.show()
    card.show_page("mistakes")
    page = card.pages["mistakes"]
    for edit, has_two in (
        (lambda: session.edit(session.problem.with_class_added()), False),
        (session.undo, True),
    ):
        edit()
        session.show_snapshot(take_snapshot(session.workspace.run))
        card.show_page("mistakes")
        card.grab()
        assert [part.isVisible() for part in (*page.parts, page.below)] == [has_two] * 3
        assert page.stand_in.isVisible() != has_two
