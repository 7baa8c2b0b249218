"""A word's density matrix (section 3.3), held as the kets that it mixes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from qviz.engine import entanglement, measurement, notation, spectrum
from qviz.engine.contraction import squared_overlaps
from qviz.engine.entanglement import Entanglement, Reduced
from qviz.engine.kets import Ket, Kets, heaviest
from qviz.errors import QvizError

MAX_SPECTRUM = 4_000
_KETS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Cells:
    """The coefficients C_ij of an operator Σ C_ij |b_i⟩⟨b_j|, for its heaviest rows."""

    kets: list[tuple[str | None, ...]]
    bras: list[tuple[str | None, ...]]
    values: np.ndarray
    hidden: int  # how many rows are left out
    remainder: complex  # what they add to the total


@dataclass(frozen=True, eq=False)
class Usages:
    """Some or all of an ensemble {(p_i, u_i)} of ρ. Its kets are √p_i |u_i⟩."""

    kets: Kets
    probabilities: np.ndarray
    coefficients: csr_array  # each usage as a combination of ρ's own kets
    complete: bool

    def __len__(self) -> int:
        return len(self.kets)

    def unit_ket(self, index: int) -> Ket:
        ket = self.kets[index]
        return Ket(ket.space, ket.rows, ket.amplitudes / (self.probabilities[index] ** 0.5 or 1))


@dataclass(frozen=True, eq=False, repr=False)
class Density:
    """ρ = Σ_D |φ_D⟩⟨φ_D| / Z. The kets are already divided by √Z."""

    word: str
    kets: Kets
    documents: np.ndarray  # the document that each ket came from
    z: float

    @classmethod
    def normalised(cls, word: str, kets: Kets, documents: np.ndarray, z: float) -> "Density":
        return cls(word, Kets(kets.space, kets.rows, kets.amplitudes / z**0.5), documents, z)

    @cached_property
    def eigenvalues(self) -> np.ndarray:
        """The non-zero eigenvalues, descending: those of the Gram matrix ⟨φ_D|φ_E⟩ / Z."""
        self._require_full_spectrum()
        values = np.linalg.eigvalsh(self.kets.overlaps(self.kets))[::-1]
        return values[values > spectrum.NEGLIGIBLE]

    def _require_full_spectrum(self) -> None:
        if len(self.kets) > MAX_SPECTRUM:
            raise QvizError(
                f"“{self.word}” mixes {len(self.kets):,} documents, and the whole spectrum is "
                f"computed for at most {MAX_SPECTRUM:,}; ask for the leading usages with a limit."
            )

    @cached_property
    def purity(self) -> float:
        """Tr(ρ²)."""
        return self.similarity(self)

    @property
    def entropy(self) -> float:
        """The von Neumann entropy, in bits."""
        return spectrum.entropy(self.eigenvalues)

    def similarity(self, other: "Density") -> float:
        """Tr(ρσ), equation 16."""
        if other.kets.space != self.kets.space:
            raise QvizError("These states belong to different models; take both from one model.")
        trace = squared_overlaps(*self.kets.features(other.kets)).item().real
        return min(max(trace, 0.0), 1.0)

    def usages(self, by: str = "document", limit: int | None = None) -> Usages:
        """The ensemble by "document" or by "eigen"; with a limit, its heaviest members."""
        if by == "document":
            weights = self.kets.squared_norms
            chosen = np.sort(heaviest(weights, limit))
            picks = (np.ones(len(chosen)), (np.arange(len(chosen)), chosen))
            coefficients = csr_array(picks, shape=(len(chosen), len(weights)))
            weights, complete = weights[chosen], len(chosen) == len(weights)
        elif by == "eigen":
            if limit is None:
                self._require_full_spectrum()
            weights, vectors = spectrum.eigen(self.kets, limit)
            coefficients, complete = csr_array(vectors), bool(weights.sum() > 1 - 1e-11)
        else:
            raise QvizError(f"There are no usages by “{by}”; use “document” or “eigen”.")
        return Usages(self.kets.combine(coefficients), weights, coefficients, complete)

    @cached_property
    def diagonal(self) -> np.ndarray:
        """C_ii for every row."""
        return (abs(self.kets.amplitudes) ** 2).sum(axis=0)

    @property
    def cross_share(self) -> float:
        """1 − Σ C_ii: the part of the trace that comes from rows not being orthogonal."""
        share = 1 - float(self.diagonal.sum())
        return share if abs(share) > 1e-12 else 0.0

    def heaviest_rows(self, limit: int | None) -> np.ndarray:
        return np.sort(heaviest(self.diagonal * self.kets.space.is_telling(self.kets.rows), limit))

    def cells(self, limit: int | None = None) -> Cells:
        """The heatmap. Rows are kets and columns are bras; the remainder is part of Σ C_ii."""
        shown = self.heaviest_rows(limit)
        columns = self.kets.amplitudes[:, shown]
        labels = [self.kets.space.words(row) for row in self.kets.rows[shown]]
        remainder = float(np.delete(self.diagonal, shown).sum())
        values = (columns.T @ columns.conj()).toarray()
        return Cells(labels, labels, values, len(self.diagonal) - len(shown), remainder)

    @property
    def shares(self) -> dict[int, float]:
        """How much of the trace each document holds."""
        return measurement.shares(self)

    def outcomes(self, cluster: str | int) -> dict[str, float]:
        """The words that a measurement of this cluster can find, the likeliest first."""
        chances, words = measurement.outcomes(self, cluster), self.kets.space.vocabulary
        return {words[at]: float(chances[at]) for at in heaviest(chances, None) if chances[at]}

    def measure(
        self, cluster: str | int, outcome: measurement.Outcome, found: bool = True
    ) -> measurement.Measurement:
        """Observe a neighbour, w∅ (None) or a superposition such as {"buy": 1, "like": 1j}."""
        return measurement.measure(self, cluster, outcome, found)

    def reduced(self, cluster: str | int) -> Reduced:
        """One cluster's state, with the others traced out."""
        return entanglement.reduced(self, cluster)

    def schmidt(self, cluster: str | int, usage: int = 0) -> np.ndarray:
        """The Schmidt coefficients of one usage, between this cluster and the rest."""
        return entanglement.schmidt(self, cluster, usage)

    def negativity(self, cluster: str | int) -> float:
        """Above 0 only if this cluster is entangled with the rest."""
        return entanglement.negativity(self, cluster)

    def entanglement(self, cluster: str | int) -> Entanglement:
        """Negativity and mutual information; for a frequent word, of its heaviest usages."""
        return entanglement.entanglement(self, cluster)

    def _written(self, latex: bool) -> str:
        usages = self.usages(limit=_KETS_SHOWN)
        shown = [index for index in range(len(usages)) if usages.probabilities[index] > 0]
        projector = r"|u_{0}\rangle\langle u_{0}|" if latex else "|u{0}⟩⟨u{0}|"
        terms = [(usages.probabilities[i], projector.format(n)) for n, i in enumerate(shown, 1)]
        more = [r"+ \cdots" if latex else "+ …"] * (not usages.complete)
        mixture = " ".join(notation.sum_of(terms, latex) + more)
        kets = enumerate((usages.unit_ket(index).written(latex) for index in shown), 1)
        if not latex:
            return "\n".join([f"ρ_{self.word} = {mixture}", *(f"|u{n}⟩ = {k}" for n, k in kets)])
        lines = [rf"\rho_{{{notation.latex_text(self.word)}}} &= {mixture}"]
        lines += [rf"|u_{n}\rangle &= {ket}" for n, ket in kets]
        return r"\begin{aligned}" + r" \\ ".join(lines) + r"\end{aligned}"

    def __repr__(self) -> str:
        return self._written(latex=False)

    def _repr_latex_(self) -> str:
        return f"$${self._written(latex=True)}$$"
