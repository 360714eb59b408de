import doctest
import re
import shutil

import typer.main

from tests.building import ENGLISH
from varide_core import api
from varide_core.cli import commands
from varide_core.ui.server import SITE

DOCS = SITE / "docs"


def test_the_python_examples_run(pipeline, tmp_path, monkeypatch):
    shutil.copytree(ENGLISH.parent, tmp_path / "assets" / "samples")
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "python.md"), False, encoding="utf-8")
    assert (failed, tried > 15) == (0, True)


def test_a_saved_spacy_pipeline_needs_no_model_file(pipeline, english_model, tmp_path):
    import spacy

    nlp = spacy.load(pipeline)
    nlp.add_pipe("varide", config={"model": shutil.copy(english_model, str(tmp_path / "m"))})
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "m").unlink()
    empty, doc = spacy.load(tmp_path / "pipeline").pipe([" ", "It  took place here."])
    assert (empty._.mwes, [span.text for span in doc.spans["varide"]]) == ([], ["took place"])


def test_a_sentence_displays_its_text_as_text():
    assert "&lt;" in api.parse("a <b> c")[0]._repr_html_()
    assert "<mark>" in next(s for s in api.read(ENGLISH) if s.mwes)._repr_html_()


def test_every_command_and_option_is_documented():
    text = (DOCS / "commands.md").read_text(encoding="utf-8")
    for name, command in typer.main.get_command(commands).commands.items():
        (row,) = re.findall(rf"(?m)^\| `varide {name}\b.*", text)
        for option in (p for p in command.params if p.opts[0].startswith("--")):
            assert option.opts[0] in ("--encoding", "--pipeline") or option.opts[-1] in row


def test_links_between_the_docs_lead_somewhere():
    for page in (SITE / "README.md", *DOCS.glob("*.md")):
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (file or page.name)
            assert target.exists(), (page.name, file)
            if anchor:
                titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles]
