"""Each class's weights as a picture, where the features are the pixels of a square."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from engine.analysis.statistics.summarising import term_deviations
from engine.analysis.viewing.pictures import picture_side
from engine.maths.arrays import Floats
from engine.messages import shortened, tr
from engine.wording.names import class_name
from engine.wording.numbers import number, percent
from gui.plots.canvas import LEFT, RIGHT, Canvas
from gui.plots.images import image_of
from gui.plots.marks import Stroke, class_mark
from gui.plots.plot import Plot
from gui.plots.shades import colour_scale, shaded
from gui.state.analyses import Analyses
from gui.state.session import Session

TITLE, GAP, KEY = 19, 9, 24  # the room above a picture, between two, and beneath them all
SAMPLES = 3  # of a class's own images, in a row beneath its picture
FAINT = 0.1  # Weights much smaller than this are pale, so the pictures fade in from nothing.


class WeightPictures(Plot):
    has_axes = False

    def __init__(self, session: Session, analyses: Analyses) -> None:
        super().__init__(session, analyses, tr("The weights as pictures"))
        self.effects: Floats = np.zeros((0, 0, 0))  # a square for each row of weights
        self.tiles: list[QRectF] = []
        self.figures: list[str] = []
        self.samples: dict[int, QRectF] = {}  # by the point's lasting row
        against = self.look.classes[1]
        self._scale = colour_scale([against, self.look.window, self.look.link])

    def draw(self, canvas: Canvas) -> None:
        snapshot = self.session.snapshot
        problem, rows = snapshot.problem, snapshot.model.rows
        side = picture_side(problem.terms)
        if side is None or snapshot.evaluation is None:
            self.tiles, self.samples = [], {}
            canvas.note(tr("Pictures need a table whose features are the pixels of a square."))
            return
        # In the data's units, a pixel that is hardly ever inked would outshine all the others.
        effects = np.nan_to_num(rows[:, :-1] * term_deviations(problem)).clip(-1e100, 1e100)
        self.effects = effects.reshape(len(rows), side, side)
        reach = math.hypot(0.8 * np.abs(effects).max(), FAINT)
        self.tiles = self._tiles(canvas.rect, len(rows), side)
        # Of two classes, class 1 has the weights.
        labels = range(problem.class_count)[-len(rows) :]
        meaning, shares = self._shares()
        self.figures = [percent(shares[label]) if rows.any() else "" for label in labels]
        pixels = shaded((self.effects / reach).clip(-1, 1) / 2 + 0.5, self._scale)
        for tile, each in zip(self.tiles, pixels, strict=True):
            canvas.picture(each, (tile.left(), tile.right(), tile.bottom(), tile.top()), False)
        names = problem.dataset.names
        canvas.keep("titles", (names, self.tiles), lambda: self._draw_titles(canvas, labels))
        key = problem.dataset, problem.settings.key, self.tiles
        canvas.keep("samples", key, lambda: self._draw_samples(canvas, labels, side))
        for tile, figure in zip(self.tiles, self.figures, strict=True):
            if tile.width() >= self.look.px(70):
                canvas.text(figure, tile.topRight() - QPointF(0, self.look.px(9)), RIGHT, size=0.85)
        self._draw_key(canvas, meaning)
        if self.pointer:
            self._describe(canvas, self.pointer, labels)

    def _tiles(self, rect: QRectF, count: int, side: int) -> list[QRectF]:
        """In as many rows as makes them largest."""
        title, gap, key = map(self.look.px, (TITLE, GAP, KEY))

        def size_in(across: int) -> float:
            down = math.ceil(count / across)
            height = (rect.height() - key) / down - title - gap
            return min((rect.width() - gap) / across - gap, height / (1 + 1 / SAMPLES))

        across = max(range(1, count + 1), key=size_in)
        size = max(size_in(across) // side * side or size_in(across), 1)
        left = round(rect.center().x() - (across * (size + gap) - gap) / 2)
        step = round(size * (1 + 1 / SAMPLES)) + title + gap
        spare = rect.height() - key - math.ceil(count / across) * step
        top = round(rect.top() + spare / 2 + title + gap / 2)
        return [
            QRectF(left + column * (size + gap), top + row * step, size, size)
            for row, column in (divmod(n, across) for n in range(count))
        ]

    def _shares(self) -> tuple[str, list[float | None]]:
        """The figure above each picture, and what they all are."""
        snapshot = self.session.snapshot
        points, model = snapshot.problem.points, snapshot.model
        if (index := points.index_of(self.session.pointer.hovered)) is not None:
            chances = np.nan_to_num(model.probabilities(points.x[:, [index]])[:, 0])
            return tr("%: this point's probability"), chances.tolist()
        assert snapshot.evaluation
        counts, labels = snapshot.evaluation.confusion, range(model.class_count)
        recalls = [counts.against_the_rest(label).recall for label in labels]
        return tr("%: recall on the training points"), recalls

    def _draw_titles(self, canvas: Canvas, labels: range) -> None:
        look, words = self.look, self.session.snapshot.problem.dataset.names.class_words
        for tile, label in zip(self.tiles, labels, strict=True):
            start = tile.topLeft() + QPointF(look.px(5), -look.px(9))
            canvas.mark(start.x(), start.y(), class_mark(label, look.px(9)))
            word = shortened(words[label], max(int(tile.width() / look.px(8)) - 7, 2))
            canvas.text(word, start + QPointF(look.px(5), 0), LEFT, look.text, 1.0)
            xs = [tile.left(), tile.right(), tile.right(), tile.left(), tile.left()]
            ys = [tile.top(), tile.top(), tile.bottom(), tile.bottom(), tile.top()]
            canvas.segments((xs[:-1], ys[:-1]), (xs[1:], ys[1:]), Stroke(look.border, 1))

    def _draw_samples(self, canvas: Canvas, labels: range, side: int) -> None:
        """A class's few are one picture, which is quicker to paint."""
        problem, self.samples = self.session.snapshot.problem, {}
        for tile, label in zip(self.tiles, labels, strict=True):
            size, top = tile.width() / SAMPLES, tile.bottom() + 4
            indices = np.flatnonzero(problem.points.y == label)[:SAMPLES].tolist()
            for n, row in enumerate(problem.points.rows[indices].tolist()):
                self.samples[row] = QRectF(tile.left() + n * size, top, size, size)
            if indices:
                strip = np.hstack([image_of(problem, index, side) for index in indices])
                where = tile.left(), tile.left() + len(indices) * size, top + size, top
                canvas.picture(strip, where, smooth=False)

    def pointer_moved(self) -> None:
        under = (
            row for row, box in self.samples.items() if self.pointer and box.contains(self.pointer)
        )
        self.session.pointer.hover(next(under, None))

    def _draw_key(self, canvas: Canvas, meaning: str) -> None:
        px, rect = self.look.px, canvas.rect
        middle = rect.bottom() - px(KEY) / 2
        left = canvas.text(
            tr("ink counts against"), QPointF(px(8), middle), LEFT, size=0.85
        ).right()
        where = left + 2, left + px(48), middle + px(4), middle - px(4)
        canvas.picture(self._scale[None], where)
        left = canvas.text(tr("for"), QPointF(where[1] + 2, middle), LEFT, size=0.85).right()
        if rect.right() - left > px(270):
            canvas.text(meaning, QPointF(rect.right() - px(6), middle), RIGHT, size=0.85)

    def _describe(self, canvas: Canvas, pointer: QPointF, labels: range) -> None:
        snapshot, side = self.session.snapshot, self.effects.shape[1]
        for row, tile in enumerate(self.tiles):
            place = (pointer - tile.topLeft()) * side / tile.width()
            if 0 <= place.x() < side and 0 <= place.y() < side:
                term = int(place.y()) * side + int(place.x())
                text = tr("{name}, {pixel}\nweight {weight}\n× its deviation = {effect}").format(
                    name=class_name(snapshot.problem.dataset.names, labels[row]),
                    pixel=shortened(snapshot.problem.terms.names[term], 30),
                    weight=number(snapshot.model.rows[row, term]),
                    effect=number(self.effects[row].flat[term]),
                )
                canvas.callout(text, pointer)
