"""spaCy's trees as Universal Dependencies. Its English ones follow ClearNLP; the others are kept."""

from typing import Any

_RENAMED = {
    **{"dobj": "obj", "dative": "iobj", "prt": "compound:prt", "poss": "nmod:poss"},
    **{"nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass"},
    **{"relcl": "acl:relcl", "neg": "advmod", "npadvmod": "obl:npmod", "quantmod": "advmod"},
    **{"oprd": "xcomp", "acomp": "xcomp", "attr": "nsubj", "intj": "discourse", "meta": "dep"},
    **{"predet": "det:predet", "preconj": "cc:preconj", "prep": "obl", "agent": "obl"},
    **{"pobj": "obl", "pcomp": "advcl"},
}


class _Tree:
    def __init__(self, tokens: list[Any]) -> None:
        place = {token.i: at for at, token in enumerate(tokens)}
        self.tokens, self.relations = tokens, [token.dep_ for token in tokens]
        # A run of spaces is a token to spaCy, and may even be a head.
        self.heads = [
            next((place[up.i] for up in token.ancestors if up.i in place), -1) for token in tokens
        ]
        root, *others = self.children(-1)
        self.relations[root] = "root"
        for word in others:
            self.heads[word], self.relations[word] = root, "dep"

    def children(self, head: int, *relations: str) -> list[int]:
        found = (at for at, own in enumerate(self.heads) if own == head)
        return [at for at in found if not relations or self.relations[at] in relations]

    def promote(self, child: int, relation: str) -> None:
        """The child takes its head's place, and the head becomes its dependent."""
        head = self.heads[child]
        for sibling in self.children(head):
            self.heads[sibling] = child
        self.heads[child], self.relations[child] = self.heads[head], self.relations[head]
        self.heads[head], self.relations[head] = child, relation

    def lower_prepositions(self) -> None:
        for word, token in enumerate(self.tokens):
            if token.dep_ in ("pobj", "pcomp") and self.heads[word] >= 0:
                is_clause = token.dep_ == "pcomp" and token.pos_ in ("VERB", "AUX")
                self.promote(word, "mark" if is_clause else "case")
                if self.relations[word] in ("prep", "agent", "dative"):
                    of_noun = self.tokens[self.heads[word]].pos_ in ("NOUN", "PROPN", "PRON", "NUM")
                    self.relations[word] = [["obl", "nmod"], ["advcl", "acl"]][is_clause][of_noun]

    def lower_copulas(self) -> None:
        for word, token in enumerate(self.tokens):
            if token.lemma_ == "be" and token.dep_[:3] != "aux" and not self.children(word, "expl"):
                phrases = [at for at in self.children(word, "obl") if at > word]
                for predicate in (self.children(word, "attr", "acomp") or phrases)[:1]:
                    self.promote(predicate, "cop")

    def flatten_coordination(self) -> None:
        for word, relation in enumerate(self.relations):
            if relation == "cc":
                later = (at for at in self.children(self.heads[word], "conj") if at > word)
                self.heads[word] = next(later, self.heads[word])
        for word, relation in enumerate(self.relations):
            while relation == "conj" and self.relations[self.heads[word]] == "conj":
                self.heads[word] = self.heads[self.heads[word]]


def to_universal(tokens: list[Any]) -> list[tuple[int, str]]:
    """Each token's head, as a place among `tokens` or -1, and its relation."""
    tree = _Tree(tokens)
    if tokens[0].lang_ == "en" and not {"obj", "obl", "cop"} & set(tree.relations):
        tree.lower_prepositions()
        tree.lower_copulas()
        tree.flatten_coordination()
        tree.relations = [
            "mark" if (name, token.tag_) == ("aux", "TO") else _RENAMED.get(name, name)
            for name, token in zip(tree.relations, tokens, strict=True)
        ]
    return list(zip(tree.heads, tree.relations, strict=True))
