"""Writing FoLiA, for FLAT."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Any

from lxml import etree

from varide_core.corpus.corpus import is_missing
from varide_core.corpus.document import Document
from varide_core.corpus.formats.folia import (
    NAMESPACE,
    SUGGESTIONS_REMARK,
    UD_TAGS,
    UNREAD_REMARK,
    XML_ID,
)
from varide_core.corpus.metadata import Item, read_metadata, remarks
from varide_core.corpus.surface import Surface

_MWE_SET = "https://github.com/proycon/parseme-support/raw/master/parseme-mwe-alllanguages2018.foliaset.xml"
_DECLARED = {
    "text": "",
    "sentence": "",
    "token": "",
    "comment": "",
    "pos": UD_TAGS,
    "lemma": "lemmas",
    "entity": _MWE_SET,
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _add(
    parent: Any, tag: str, attributes: dict[str, str] | None = None, text: str | None = None
) -> Any:
    values = {
        key: _NOT_XML.sub("\ufffd", value) for key, value in (attributes or {}).items() if value
    }
    element = etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}", values)
    element.text = text and _NOT_XML.sub("\ufffd", text)
    return element


def _credits(item: Item) -> dict[str, str]:
    credits = {"annotator": str(item.get("annotator", ""))}
    with suppress(ValueError):
        credits["datetime"] = datetime.fromisoformat(str(item.get("datetime"))).strftime(
            "%Y-%m-%dT%H:%M:%S"
        )
    if re.fullmatch(r"0(\.\d+)?|1(\.0+)?", str(item.get("confidence"))):
        credits["confidence"] = str(item["confidence"])
    return credits


def _add_remarks(parent: Any, item: Item) -> None:
    for remark in remarks(item):
        _add(parent, "comment", _credits(remark), str(remark["text"]))


def to_folia(document: Document) -> bytes:
    name = "doc." + re.sub(r"[^A-Za-z0-9_.-]", "_", document.name.rpartition(".")[0])
    root = etree.Element(
        f"{{{NAMESPACE}}}FoLiA", {XML_ID: name, "version": "2.5.0"}, {None: NAMESPACE}
    )
    declarations = _add(_add(root, "metadata", {"type": "native"}), "annotations")
    for kind, tagset in _DECLARED.items():
        _add(declarations, f"{kind}-annotation", {"set": tagset})
    text = _add(root, "text", {XML_ID: f"{name}.text"})
    for at in range(document.corpus.sentence_count):
        _add_sentence(text, f"{name}.s.{at + 1}", document, at)
    return etree.tostring(root, xml_declaration=True, encoding="utf-8", pretty_print=True)


def _add_sentence(text: Any, name: str, document: Document, at: int) -> None:
    block, corpus = document.block(at), document.corpus
    surface, items = Surface.of(block), list(read_metadata(block.lines))
    sentence = _add(text, "s", {XML_ID: name, "n": block.sentence_id})
    for place, (form, spaced) in enumerate(zip(surface.forms, surface.spaces, strict=True)):
        word = _add(
            sentence, "w", {XML_ID: f"{name}.w.{place + 1}", "space": "" if spaced else "no"}
        )
        _add(word, "t", text=form.strip() or "_")
        for tag, column, tagset in (("pos", corpus.pos, UD_TAGS), ("lemma", corpus.lemma, "")):
            if not is_missing(value := column[corpus.offsets[at] + place]):
                _add(word, tag, {"class": value, "set": tagset})
    about = {str(item.get("mweid")): item for item in items}
    items += [{"text": UNREAD_REMARK}] * (not corpus.read[at])
    items += [{"text": SUGGESTIONS_REMARK}] * (at == 0 and document.holds_suggestions)
    for item in items:
        if "mweid" not in item:
            _add_remarks(sentence, item)
    layer = _add(sentence, "entities") if block.mwes() else None
    for mwe in block.mwes():
        item = about.get(str(mwe.number), {})
        entity = _add(
            layer,
            "entity",
            {XML_ID: f"{name}.mwe.{mwe.number}", "class": mwe.category, **_credits(item)},
        )
        for place in mwe.words:
            _add(entity, "wref", {"id": f"{name}.w.{place + 1}", "t": surface.forms[place].strip()})
        _add_remarks(entity, item)
