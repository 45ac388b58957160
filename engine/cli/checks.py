"""The tests of each feature and of the fit, as `fit --summary` gives them."""

from dataclasses import dataclass

from engine.analysis.statistics.dropping import FeatureTests, feature_tests
from engine.analysis.statistics.goodness import Goodness, goodness
from engine.analysis.statistics.summary import NoSummary
from engine.cli.tables import aligned, plain
from engine.messages import Progress, shortened, tr
from engine.problem.problem import Problem
from engine.wording.checks import (
    feature_test_cells,
    fit_test_meaning,
    fit_test_result,
    fit_verdict,
    why_no_feature_test,
)


@dataclass(frozen=True)
class Checks:
    features: FeatureTests | NoSummary
    fit: Goodness | NoSummary

    @staticmethod
    def of(problem: Problem, progress: Progress) -> "Checks":
        return Checks(feature_tests(problem, progress), goodness(problem, progress))

    def as_json(self) -> dict[str, object]:
        """NaN is written as null."""
        result: dict[str, object] = {}
        if isinstance(found := self.features, FeatureTests):
            result["without"] = {
                part.name: test
                and _test(test.statistic, test.degrees, test.p if test.degrees else None)
                for part, test in zip(found.parts, found.tests, strict=True)
            }
        if isinstance(fit := self.fit, Goodness):
            first, last = fit.tests[0], fit.tests[-1]
            if fit.cases is None:
                result["hosmer_lemeshow"] = _test(first.statistic, first.degrees, first.p)
            else:
                result |= {"pearson": last.statistic, "pearson_p": last.p, "fit_p": first.p}
                result["residuals"] = fit.residuals.tolist()
        return result

    def notes_beside_json(self) -> list[str]:
        is_doubtful = isinstance(self.fit, Goodness) and self.fit.small_counts
        return self._fit_lines() if is_doubtful else []

    def paragraphs(self) -> list[list[str]]:
        return [self._feature_lines(), self._fit_lines()]

    def _feature_lines(self) -> list[str]:
        if not isinstance(found := self.features, FeatureTests):
            return []
        rows = [["", "LRT", "Df", "Pr(>Chi)", "AIC"]]
        for part, test in zip(found.parts, found.tests, strict=True):
            rows.append([shortened(part.name, 60), *map(plain, feature_test_cells(found, test))])
        header, *lines = aligned(list(zip(*rows, strict=True)))
        for row, (part, test) in enumerate(zip(found.parts, found.tests, strict=True)):
            with_others = tr("(with every term that holds it)") * part.takes_others
            lines[row] = f"{lines[row]}  {why_no_feature_test(test) or with_others}".rstrip()
        return [tr("The model without each feature:"), header, *lines]

    def _fit_lines(self) -> list[str]:
        if not isinstance(fit := self.fit, Goodness):
            return []
        lines = [tr("Does the model fit?")]
        for test in fit.tests:
            lines += [plain(fit_test_result(test)), f"  {fit_test_meaning(test, len(fit.trials))}"]
        return [*lines, fit_verdict(fit)[0]]


def _test(statistic: float, degrees: int, p: float | None) -> dict[str, object]:
    return {"chi2": statistic, "df": degrees, "p": p}
