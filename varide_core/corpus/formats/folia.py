"""FoLiA, as FLAT exports it."""

import io
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from varide_core import limits
from varide_core.corpus.categories import is_writable, standard_spelling
from varide_core.corpus.codes import Mwe
from varide_core.corpus.document import SUGGESTIONS_COMMENT
from varide_core.corpus.formats.drafts import Draft, Row, to_cupt
from varide_core.corpus.metadata import Item, metadata_line
from varide_core.errors import FormatError

NAMESPACE = "http://ilk.uvt.nl/folia"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
UD_TAGS = "universal-pos-tags"
UNREAD_REMARK = "Nobody has read this sentence for MWEs."
SUGGESTIONS_REMARK = "The MWEs in this file are a model's suggestions."
CREDITS = ("annotator", "annotatortype", "datetime", "confidence")
_SUPERSEDED = ("{*}original", "{*}suggestion", "{*}alt", "{*}altlayers")


def convert(name: str, text: str) -> str:
    drafts: list[Draft] = []
    places: dict[str, tuple[int, int]] = {}
    entities = []
    for element in _elements(name, text):
        if next(element.iterancestors(*_SUPERSEDED), None) is not None:
            continue
        if element.tag.endswith("entity"):
            words = [word.get("id") for word in element.iterfind("{*}wref")]
            entities.append(
                (element.sourceline, element.get("class", ""), words, _details(element))
            )
        elif next(element.iterancestors("{*}s"), None) is None:
            words = [
                w for w in element.iter("{*}w") if next(w.iterancestors(*_SUPERSEDED), None) is None
            ]
            places |= {word.get(XML_ID): (len(drafts), at) for at, word in enumerate(words)}
            drafts += [_sentence(element, words)] if words else []
            element.clear()
    if not drafts:
        raise FormatError(name, None, "this XML has no FoLiA sentences (<s>) with words (<w>).")
    for line, category, ids, details in entities:
        found = sorted({places.get(word, (-1, 0)) for word in ids})
        if not 0 < len(found) <= limits.MWE_WORDS or not 0 <= found[0][0] == found[-1][0]:
            raise FormatError(
                name, line, f"an MWE must have 1 to {limits.MWE_WORDS} words, all of one sentence."
            )
        if not is_writable(category := re.sub(r"[\s;:]+", "-", category.strip())):
            raise FormatError(name, line, "this MWE has no category (class).")
        draft = drafts[found[0][0]]
        draft.mwes.append(Mwe(tuple(word for _, word in found), standard_spelling(category)))
        if details:
            draft.comments.append(
                metadata_line({"kind": "mweinfo", "mweid": str(len(draft.mwes)), **details})
            )
    for draft in drafts:
        draft.read &= bool(entities)
    return to_cupt(name, drafts)


def _elements(name: str, text: str) -> Iterator[Any]:
    if at := re.search("<!ENTITY", text):
        raise FormatError(
            name,
            text.count("\n", 0, at.start()) + 1,
            "it defines XML entities, which FoLiA never does.",
        )
    source = io.BytesIO(re.sub(r"^\s*<\?xml[^>]*>", "", text, count=1).encode())
    try:
        for _, element in etree.iterparse(
            source,
            tag=("{*}s", "{*}entity"),
            resolve_entities=False,
            no_network=True,
            load_dtd=False,
        ):
            yield element
    except etree.XMLSyntaxError as error:
        deep = f"its XML is nested more than {limits.XML_DEPTH} deep."
        cause = deep if "depth" in error.msg else f"this is not well-formed XML ({error.msg})."
        raise FormatError(name, error.lineno, cause) from None


def _sentence(element: Any, words: list[Any]) -> Draft:
    notes = [note for holder in (element, *words) for note in _details(holder).get("nested", [])]
    texts = {note["text"] for note in notes}
    kept = [note for note in notes if note["text"] not in (UNREAD_REMARK, SUGGESTIONS_REMARK)]
    sentence_id = element.get("n") or element.get(XML_ID, "")
    return Draft(
        [*map(_word, words)],
        [],
        sentence_id,
        [*map(metadata_line, kept), *[SUGGESTIONS_COMMENT] * (SUGGESTIONS_REMARK in texts)],
        UNREAD_REMARK not in texts,
        element.sourceline,
    )


def _word(element: Any) -> Row:
    row = {"MISC": "SpaceAfter=No" * (element.get("space") == "no"), "FORM": ""}
    for child in element.iter("{*}t", "{*}pos", "{*}lemma"):
        holder = child.getparent()
        if holder is element or holder.tag.endswith(("}new", "}current")):
            if child.tag.rpartition("}")[2] != "t":
                column = (
                    "LEMMA"
                    if child.tag.endswith("lemma")
                    else "UPOS"
                    if child.get("set") == UD_TAGS
                    else "XPOS"
                )
                row[column] = child.get("class", "")
            elif child.get("class", "current") == "current":
                row["FORM"] = "".join(child.itertext())
    return row


def _details(element: Any) -> Item:
    details: Item = {key: element.get(key) for key in CREDITS if element.get(key)}
    nested = [
        {"kind": "comment", "text": (child.text or "").strip(), **_details(child)}
        for child in element.iterchildren("{*}comment", "{*}desc")
    ]
    return {**details, "nested": nested} if nested else details
