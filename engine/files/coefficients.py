"""The coefficient table for a spreadsheet, with every digit."""

from pathlib import Path

from engine.analysis.statistics.class_summaries import Summaries, summarise_each
from engine.analysis.statistics.dropping import FeatureTests
from engine.analysis.statistics.nesting import against_null
from engine.analysis.statistics.summary import NoSummary, Summary
from engine.files.spreadsheets import as_text, numbers, write_rows
from engine.messages import Progress, no_progress
from engine.runs.snapshot import Snapshot
from engine.wording.classes import comparison_name
from engine.wording.coefficients import why_no_summary
from engine.wording.flaws import flaw_in_brief, power_caveat


def coefficient_rows(snapshot: Snapshot, summary: Summary | NoSummary | None) -> list[list[str]]:
    """A header, a row for each parameter, and beneath them the fit as a whole. All of one width."""
    terms = snapshot.model.terms
    model = summary.comparison.of(snapshot.model) if summary else snapshot.model
    table = (summary.table if summary else {}) | {
        f"weight_at_step_{snapshot.step}": model.parameters
    }
    names = map(as_text, [*terms.names, "(Intercept)"])
    rows = [
        ["term", *table],
        *map(list, zip(names, *map(numbers, table.values()), strict=True)),
    ]
    if isinstance(summary, Summary) and (notes := _notes(summary)):
        rows[0].append("note")
        for row, note in notes.items():
            rows[row + 1].append(as_text(note))
    rows.append([])
    if isinstance(summary, Summary):
        test = against_null(summary)
        totals = {"points": summary.count, **summary.totals}
        totals["deviance_df"] = totals.pop("df")
        totals |= {"chi_squared": test.statistic, "df": test.degrees, "p_against_null": test.p}
        rows += [[name, repr(value)] for name, value in totals.items()]
    elif summary:
        rows.append([as_text(why_no_summary(summary, terms))])
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


def class_rows(snapshot: Snapshot, summaries: Summaries | None) -> list[list[str]]:
    """With more than two classes: one table, whose first column names the comparison."""
    if snapshot.problem.class_count == 2:
        return coefficient_rows(snapshot, summaries[0] if summaries else None)
    if summaries is None:  # They are still being worked out.
        names, weights = snapshot.problem.parameter_names, numbers(snapshot.model.parameters)
        rows = [[as_text(name), weight] for name, weight in zip(names, weights, strict=True)]
        return [["weight", f"at_step_{snapshot.step}"], *rows]
    problem, tables = snapshot.problem, [coefficient_rows(snapshot, each) for each in summaries]
    widest_first = sorted((table[0] for table in tables), key=len, reverse=True)
    header = list(dict.fromkeys(name for names in widest_first for name in names))
    rows, beneath, end = [["comparison", *header]], [], problem.terms.count + 2
    for summary, table in zip(summaries, tables, strict=True):
        name = as_text(comparison_name(problem.dataset.names, summary.comparison))
        for row in table[1:end]:
            cells = dict(zip(table[0], row, strict=True))
            rows.append([name, *(cells.get(column, "") for column in header)])
        is_shared = problem.is_softmax and isinstance(summary, Summary)
        beneath += [("" if is_shared else name, *row[:2]) for row in table[end + 1 :]]
    rows += [[], *map(list, dict.fromkeys(beneath))]
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]


def feature_test_rows(found: FeatureTests) -> list[list[str]]:
    rows = [["without", "chi2", "df", "p", "aic"]]
    for part, test in zip(found.parts, found.tests, strict=True):
        cells = [""] * 4
        if test and test.degrees:
            cells = list(map(repr, (test.statistic, test.degrees, test.p, found.aic_without(test))))
        rows.append([as_text(part.name), *cells])
    return rows


def _notes(summary: Summary) -> dict[int, str]:
    terms = summary.model.terms
    caveats = {row: power_caveat(terms, [row]) for row in terms.entangled}
    return caveats | {row: flaw_in_brief(flaw, terms) for row, flaw in summary.flaws.items()}


def write_coefficients(snapshot: Snapshot, path: Path, progress: Progress = no_progress) -> None:
    write_rows(path, class_rows(snapshot, summarise_each(snapshot.problem, progress)))
