"""The verdict on each function. One faulty function at a time shows its example."""

from html import escape

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QTextBrowser

from engine.code.explaining import Explanation, explain, refusal, unchecked_sentence
from engine.code.findings import Fault, Finding, Report, Verdict
from engine.code.sentences import verdict_name
from engine.messages import tr
from gui.look import theme

SIGNS = {"right": "✓", "wrong": "✗", "error": "✗", "unwritten": "○"}


def _shown_as(finding: Finding) -> Verdict:
    return "unwritten" if finding.is_beyond_us else finding.verdict


def colour_of(finding: Finding) -> str:
    colours = theme.current()
    by_verdict = {"right": colours.success, "unwritten": colours.muted}
    return by_verdict.get(_shown_as(finding), colours.error)


class Verdicts(QTextBrowser):
    chosen = Signal(object)  # the Place to go to

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(tr("Verdicts"))
        self.setFont(theme.font())
        self._report: Report | None = None
        self._shown: object = None
        self.anchorClicked.connect(self._choose)

    def show_text(self, text: str, colour: str) -> None:
        if self._shown != text:
            self._shown, self._report = text, None
            self.setHtml(_text(text, colour))

    def show_report(self, report: Report) -> None:
        if self._shown is not report:
            self._shown = self._report = report
            faulty = [each for each in report.findings if each.verdict in ("wrong", "error")]
            self._unfold(faulty[0] if faulty else None)

    def _unfold(self, unfolded: Finding | None) -> None:
        report = self._report
        assert report
        if refused := refusal(report):
            self.setHtml(_refusal(refused, report.fault))
            return
        rows = [_row(n, each, each is unfolded) for n, each in enumerate(report.findings)]
        notes = [
            _text(unchecked_sentence(name), theme.current().muted) for name in report.unchecked
        ]
        self.setHtml(
            f'<table cellspacing="0" cellpadding="2">{"".join(rows)}</table>{"".join(notes)}'
        )
        if unfolded and unfolded is not report.findings[0]:
            self.scrollToAnchor(f"row{report.findings.index(unfolded)}")

    def _choose(self, link: QUrl) -> None:
        report = self._report
        assert report
        if report.fault:
            self.chosen.emit(report.fault.place)
        else:
            finding = report.findings[int(link.toString())]
            self._unfold(finding)
            self.chosen.emit(finding.place_to_look)


def _refusal(told: Explanation, fault: Fault | None) -> str:
    line = f"<br>{_link(0, _code(told.line))}" if fault and told.line else ""
    return _text(told.sentence, theme.current().error) + line


def _row(index: int, finding: Finding, is_unfolded: bool) -> str:
    told, colours, colour = explain(finding), theme.current(), colour_of(finding)
    name = _link(index, f"<b>{_text(finding.name, colour)}</b>")
    parts = [f'<a name="row{index}"></a>{name} {_text(verdict_name(finding), colour)}']
    if finding.verdict == "right":
        parts[0] += f" &nbsp;{_text(told.sentence, colours.muted)}"
    elif finding.verdict != "unwritten":
        parts[0] += f" &nbsp;{_text(told.sentence, colours.text)}"
    if told.line:
        parts.append(_link(index, _code(told.line)))
    is_unfolded |= finding.fault is not None  # Its example is one line of shapes.
    if told.given and not is_unfolded:
        parts[0] += " " + _link(index, _text(tr("Show an example"), colours.link))
    rows = told.labelled() if is_unfolded else []
    table = "".join(_labelled(label, _text(text, colours.text)) for label, text in rows)
    if finding.printed:
        table += _labelled(tr("It printed:"), _code(finding.printed.rstrip()))
    if table:
        table = f'<table bgcolor="{colours.window}" width="100%" cellspacing="0">{table}</table>'
    sign = _text(SIGNS[_shown_as(finding)], colour)
    return f'<tr><td>{sign}</td><td width="100%">{"<br>".join(parts)}{table}</td></tr>'


def _labelled(label: str, html: str) -> str:
    name, level = _text(label, theme.current().muted), "top" if "\n" in html else "middle"
    padding = f"padding: 1px 6px; vertical-align: {level}"
    return (
        f'<tr><td style="{padding}; white-space: nowrap">{name}</td>'
        f'<td style="{padding}" width="100%">{html}</td></tr>'
    )


def _text(text: str, colour: str) -> str:
    html = (
        escape(text).replace("  ", " &nbsp;").replace(" − ", "&nbsp;−&nbsp;").replace("。 ", "。")
    )
    return f'<span style="color: {colour}">{html}</span>'


def _code(text: str) -> str:
    family, colour = theme.code_font().families(), theme.current().text
    style = f"font-family: {', '.join(map(repr, family))}; white-space: pre-wrap; color: {colour}"
    return f'<span style="{style}">{escape(text)}</span>'


def _link(index: int, html: str) -> str:
    return f'<a href="{index}" style="text-decoration: none">{html}</a>'
