import ast
from string import Formatter
from xml.etree import ElementTree

from PySide6.QtWidgets import QDialogButtonBox, QFileDialog

from tests.update_translations import ROOT, TRANSLATIONS


def translations():
    messages = ElementTree.parse(TRANSLATIONS / "zh.ts").iter("message")
    finished = (each for each in messages if each.find("translation").get("type") is None)
    return {each.findtext("source"): each.findtext("translation") for each in finished}


def test_every_text_is_a_literal_with_a_translation():
    files = [*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    markers = ("tr", "QT_TRANSLATE_NOOP")
    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in markers]
    wanted = {ast.literal_eval(call.args[-1]) for call in calls}
    assert wanted == {source for source, text in translations().items() if text}


def test_translations_keep_their_fields():
    def fields(text):
        return sorted((name, spec) for _, name, spec, _ in Formatter().parse(text) if name)

    assert [s for s, text in translations().items() if fields(s) != fields(text)] == []


def test_qts_own_dialogs_are_chinese_too(user):
    user.menu("View", "Language / 语言", "简体中文")
    user.settle()
    dialog = QFileDialog(user.window, options=QFileDialog.Option.DontUseNativeDialog)
    assert "查找范围" in dialog.labelText(QFileDialog.DialogLabel.LookIn)
    cancel = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Cancel)
    assert "取消" in cancel.text()


def test_changing_language_keeps_the_work_and_translates_advice_and_errors(user, tmp_path):
    user.example("Separate blobs")
    user.click(-4, -4)
    user.train(200)
    user.menu("View", "Language / 语言", "简体中文")
    user.settle()
    assert (user.session.step, len(user.points)) == (200, 51)
    assert user.bench.toolbar.play.text() == "开始"
    assert "最优解" in user.bench.status.advice.text()
    user.window.files.open(tmp_path / "missing.csv")
    user.settle()
    assert "不存在" in user.bench.notice_bar.message.text()
    user.key("Ctrl+Z")
    assert len(user.points) == 50
