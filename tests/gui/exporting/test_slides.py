"""What exported pictures say."""

from xml.etree import ElementTree

import numpy as np
from PIL import Image

from engine.column import Column
from engine.runs.snapshot import take_snapshot
from gui.exporting.animation import to_pillow, write_gif
from gui.exporting.slides import Slide
from tests.gui.tables import begin, correlated, passengers, table_of


def slide_of(user):
    slide = Slide(user.session.workspace, "all")
    slide.show(take_snapshot(user.session.run))
    return slide


def drawing_of(user):
    slide = slide_of(user)
    drawing = ElementTree.fromstring(slide.svg())
    slide.close()
    return drawing, " ".join(" ".join(drawing.itertext()).split())


def test_a_slide_has_the_names_the_threshold_and_the_arithmetic(user):
    begin(user, passengers(features=(0, 1), threshold=0.35), panel="points")
    user.train(3)
    drawing, words = drawing_of(user)
    assert "".join(user.bench.readout.equation.split()) in words.replace(" ", "")
    assert "“1:yes”whenP≥0.35,else“0:no”" in words.replace(" ", "")
    panel = user.part("points")
    for _, text in panel.cost.lines + panel.links.lines:
        assert text.replace(" ", "") in words.replace(" ", "")
    families = {each.get("font-family") for each in drawing.iter()} - {None}
    assert families and all(family.endswith("sans-serif") for family in families)


def test_a_control_character_in_a_name_leaves_the_svg_whole(user):
    columns = [Column('a\x01<b> font-family="')]
    begin(user, table_of([[1, 2, 3]], [0, 1, 0], columns, "y\x1b", ("n\x00o", "yes")))
    assert 'a <b> font-family="' in drawing_of(user)[1]


def test_terms_that_do_not_fit_are_counted(user):
    begin(user, correlated(200))
    equation = drawing_of(user)[1].split("σ(")[-1]
    assert f"… {201 - equation.count('·')} more)" in equation


def test_white_is_white_in_a_gif(user, tmp_path):
    begin(user, passengers())
    slide = slide_of(user)
    frame = slide.image(1.0)
    slide.close()
    write_gif([frame, frame], tmp_path / "run.gif", lambda _: None)
    is_white = (np.array(to_pillow(frame)) == 255).all(axis=2)
    with Image.open(tmp_path / "run.gif") as gif:
        assert is_white.any() and (np.array(gif.convert("RGB"))[is_white] == 255).all()
