"""The REL features: does an annotated use of the same expression have the same ABS value?"""

from dataclasses import dataclass

import numpy as np

from varide_core.arrays import Array, among, group, join, mix
from varide_core.corpus.column import Column
from varide_core.features.profile import Feature, Profiles
from varide_core.packing import storable
from varide_core.tally import Tally


@dataclass
class Comparison:
    """REL is -1 for a role with no `uses`; otherwise true, except for the listed features."""

    uses: Array
    """For each of the profiles' roles, the other annotated uses that have that role."""
    false_row: Array
    false_feature: Column


@storable
@dataclass
class References:
    """Counts over the annotated occurrences, by expression. They hold no sentence."""

    roles: Tally
    items: Tally
    usual_group: Array
    """Each (expression, role) once per feature that at most one of its uses lacks."""
    usual_feature: Column
    usual_count: Array

    @classmethod
    def of(cls, profiles: Profiles, is_reference: Array) -> "References":
        role_keys = mix(profiles.lemm_norms[profiles.role_row], profiles.role.keys)
        roles = Tally.of(role_keys[is_reference[profiles.role_row]])
        entries = np.flatnonzero(is_reference[profiles.row] & _comparable(profiles))
        expression = profiles.lemm_norms[profiles.row[entries]]
        codes, first = group(mix(expression, profiles.feature.keys[entries]))
        groups = mix(expression[first], profiles.entry_role.keys[entries[first]])
        counts = np.bincount(codes)
        usual = counts >= roles[groups] - 1
        return cls(
            roles,
            Tally.of(mix(expression, profiles.item.keys[entries])),
            groups[usual],
            profiles.feature.select(entries[first[usual]]),
            counts[usual],
        )

    def compare(self, profiles: Profiles, is_reference: Array) -> Comparison:
        """`is_reference` marks the candidates that were counted, so that none meets itself."""
        itself = is_reference.astype(int)
        groups = mix(profiles.lemm_norms[profiles.role_row], profiles.role.keys)
        uses = self.roles[groups].astype(int) - itself[profiles.role_row]
        expression, own = profiles.lemm_norms[profiles.row], itself[profiles.row]
        unmatched = np.flatnonzero(
            _comparable(profiles)
            & (self.items[mix(expression, profiles.item.keys)] <= own)
            & (self.roles[mix(expression, profiles.entry_role.keys)] > own)
        )
        # The default value is unmatched too, when every other use has some other value.
        role, usual = join(groups, self.usual_group)
        always = (uses[role] > 0) & (self.usual_count[usual] == uses[role])
        rows, usual = profiles.role_row[role[always]], usual[always]
        present = mix(profiles.row, profiles.feature.keys)
        lacking = ~among(mix(rows, self.usual_feature.keys[usual]), present)
        features = [profiles.feature.select(unmatched), self.usual_feature.select(usual[lacking])]
        false_rows = np.concatenate([profiles.row[unmatched], rows[lacking]])
        return Comparison(uses, false_rows, Column.concatenate(features))


def _comparable(profiles: Profiles) -> Array:
    return profiles.feature.test(lambda code: Feature.decode(code).is_comparable)
