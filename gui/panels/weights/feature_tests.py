"""Does each feature matter? A row for the test of leaving it out."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from engine.analysis.statistics.dropping import FeatureTests
from engine.analysis.statistics.summary import NoSummary
from engine.messages import shortened
from engine.wording.checks import (
    feature_test_cells,
    feature_test_in_words,
    why_no_checks,
    why_no_feature_test,
)
from engine.wording.numbers import NO_VALUE
from gui.panels.weights.sheet import Cells, Sheet
from gui.panels.weights.table import WeightsTable

COLUMNS = ("chi2", "df", "chi2_p", "aic")


class FeatureTestsTable(WeightsTable):
    _worded: tuple[object, Cells] = (None, {})

    def make_sheet(self) -> Sheet:
        problem = self._session.problem
        found = self._analyses.feature_tests(problem)
        if not isinstance(found, FeatureTests):
            names = tuple(shortened(each.name, 200) for each in problem.terms.inputs)
            cells = dict.fromkeys(COLUMNS, (NO_VALUE,) * len(names))
            warning = why_no_checks(found, problem.terms) if isinstance(found, NoSummary) else ""
            return Sheet(names, cells, (), 0, "", warning, (), {}, ("name", *COLUMNS))
        if found is not self._worded[0]:
            self._worded = found, _cells(found)
        chosen = min(max(self._session.view.weights.tested_row, 0), len(found.parts) - 1)
        reasons = enumerate(map(why_no_feature_test, found.tests))
        return Sheet(
            tuple(shortened(part.name, 200) for part in found.parts),
            self._worded[1],
            (),
            chosen,
            feature_test_in_words(found.parts[chosen], found.tests[chosen]),
            "",
            self._maker.remarks(problem, found.summary),
            {row: reason for row, reason in reasons if reason},
            ("name", *COLUMNS),
        )

    def choose(self, row: int) -> None:
        self._session.set_view(tested_row=row)

    def copy(self) -> None:
        from engine.files.coefficients import feature_test_rows
        from engine.files.spreadsheets import as_columns, delimited

        found = self._analyses.feature_tests(self._session.problem)
        if isinstance(found, FeatureTests):
            QApplication.clipboard().setText(delimited(as_columns(feature_test_rows(found)), "\t"))

    def hideEvent(self, event: QEvent) -> None:
        self._analyses.drop_tests.cancel()


def _cells(found: FeatureTests) -> Cells:
    rows = (feature_test_cells(found, test) for test in found.tests)
    return dict(zip(COLUMNS, zip(*rows, strict=True), strict=True))
