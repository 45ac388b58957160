"""What is being fitted: features, terms, loss, penalty, and the weights themselves."""

from functools import partial

from engine.limits import MAX_DEGREE
from engine.maths.model import Model
from engine.messages import tr
from engine.problem.terms import typed_model
from engine.wording import loss_titles, number, short
from gui.controls.number_field import NumberField
from gui.controls.settings.section import Section, titled
from gui.controls.slider import LogScale, Slider
from gui.controls.widgets import Choices, button, holder, label, row
from gui.state.session import Session

LAMBDAS = LogScale(1e-4, 200)


class ModelSection(Section):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        features = {1: tr("One"), 2: tr("Two")}
        degrees = {n: str(n) for n in range(1, MAX_DEGREE + 1)} | {1: tr("1 (straight)")}
        self.features = Choices(
            tr("Features"),
            features,
            lambda n: session.change(features=(0, 1)[:n]),
            tr("With one feature you see the S-curve itself. No data is lost."),
        )
        self.degree = Choices(
            tr("Degree"),
            degrees,
            lambda n: session.change(degree=n),
            tr("Powers and products of the features let the boundary curve."),
        )
        self.loss = Choices(
            tr("Loss"),
            loss_titles(),
            lambda name: session.change(loss=name),
            tr("How a wrong probability is scored"),
        )
        name, tip = (
            tr("Penalty λ"),
            tr("L2 regularisation keeps the weights small. scikit-learn's C is 1/λ."),
        )
        self.lam = NumberField(name, lambda lam: session.change(lam=lam), tip)
        self.lam_slider = Slider(name, self._slide_lambda, tip)
        self._c = label(tone="muted")
        self.add("features", titled(self.features, stretch=True))
        self.add("degree", titled(self.degree, stretch=True))
        self.add("loss", titled(self.loss, stretch=True))
        self.add("lambda", titled(self.lam), self.lam_slider, self._c)

        # Beyond a straight line there are too many weights for a row each, so one is chosen.
        self._chosen = Choices(tr("Weight"), {}, lambda _: session.request_frame())
        self._titles = [label(tone="muted") for _ in range(3)]
        tip = tr("Type a value to set the model by hand")
        self.weights = [NumberField("w", partial(self._type, n), tip, width=104) for n in range(3)]
        self._rows_of_weights = [
            holder(row(title, *([self._chosen] if n == 1 else []), None, field))
            for n, (title, field) in enumerate(zip(self._titles, self.weights, strict=True))
        ]
        self._chosen.setMinimumContentsLength(6)
        zero = button(tr("Set to zeros"), self._zero, small=True)
        self.add("weights", *self._rows_of_weights, row(None, zero))

    def refresh(self) -> None:
        settings = self.session.problem.settings
        self.features.show_value(len(settings.features))
        self.degree.show_value(settings.degree)
        self.loss.show_value(settings.loss)
        self.lam.show_text(short(settings.lam))
        self.lam_slider.show_share(LAMBDAS.share(settings.lam))
        self._c.setText(
            f"scikit-learn: C = {short(1 / settings.lam) if settings.lam > 1e-300 else '∞'}"
        )
        names, model = self.session.problem.terms.parameter_names, self._model()
        terms = model.terms.names
        self._chosen.set_options({n: f"{names[n]} · {terms[n]}" for n in range(1, len(terms))})
        self._chosen.setVisible(len(terms) > 2)
        self._titles[1].setVisible(len(terms) <= 2)
        self._rows_of_weights[1].setVisible(len(terms) > 1)
        for slot, (title, field) in enumerate(zip(self._titles, self.weights, strict=True)):
            index = self._index(slot)
            title.setText(names[index])
            field.setAccessibleName(names[index])
            field.show_text(
                number(float(model.parameters[index]), 6 + (abs(model.parameters[index]) >= 10))
            )

    def _model(self) -> Model:
        return self.session.snapshot.model.with_terms(self.session.problem.terms)

    def _index(self, slot: int) -> int:
        chosen = min(self._chosen.value or 1, len(self._model().parameters) - 1)
        return (0, chosen, -1)[slot]

    def _type(self, slot: int, value: float) -> None:
        model = self._model()
        values = model.parameters.tolist()
        values[self._index(slot)] = value
        self.session.set_model(typed_model(values, model.terms))

    def _zero(self) -> None:
        self.session.set_model(Model.zeros(self.session.problem.terms))

    def _slide_lambda(self, share: float, gesture: object) -> None:
        self.session.change(gesture, lam=LAMBDAS.value(share) if share > 0.01 else 0.0)
