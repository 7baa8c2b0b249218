"""Spearman as a landscape over the phases, and what the best of them add."""

import math

import streamlit as st

from qviz.evaluation import Tuning, tune
from qviz.ui.evidence import jobs
from qviz.ui.evidence.agreement import landscape
from qviz.ui.shell import components, controls, prose, session
from qviz.ui.words import toolbar
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.say(
        "The paper chose its [[phase|phases]] by trying them all against people's scores. Here the "
        "search sees only the [[dev split]]; the other pairs then say what the phases really add."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        pairs = jobs.choose_pairs(workspace)
        if controls.is_shown("clusters"):
            toolbar.show_model(workspace)
    jobs.offer_upload(workspace, pairs)
    model = workspace.model()
    if len(model.clusters) == 1:
        prose.finding("With one cluster there is one phase, and it changes nothing; choose more.")
    elif pairs and (
        found := jobs.on_request(
            "Search the phases",
            (pairs, workspace.model_key()),
            lambda report: tune(model, pairs, report),
        )
    ):
        if found.caveat:
            prose.finding(found.caveat)
        _show_tuning(workspace, found)


def _show_tuning(workspace: Workspace, found: Tuning) -> None:
    names = [cluster.name for cluster in workspace.model().clusters]
    left, right = st.columns(2, gap="medium")
    with left:
        with st.container(horizontal=True):
            across = controls.choice("Across", "evaluate.across", names, default=names[1])
            others = [name for name in names[2:] + names[:2] if name != across]
            up = controls.choice("Up", "evaluate.up", others)
        axes = names.index(across), names.index(up)
        best, gain = found.best.best, found.phases_add
        values = workspace.remember(
            ("spearman", found, axes), lambda: found.dev.landscape(axes, best.phases)
        )
        components.chart(
            landscape(values, (across, up), (best.phases[axes[0]], best.phases[axes[1]])),
            "spearman landscape",
            f"Spearman on the dev split over the phases of {across} and {up}: from "
            f"{values.min():.3f} to {values.max():.3f}.",
        )
        prose.aside(
            "Spearman on the dev split, with the other phases at their best. The cross is the best "
            "setting that the search found. Notice the scale: it runs only from {low} to {high}.",
            low=f"{values.min():.3f}",
            high=f"{values.max():.3f}",
        )
    with right:
        prose.statistics([("The phases add, on the test split", str(gain))])
        if gain.excludes_zero:
            side, effect = ("above", "help") if gain.low > 0 else ("below", "do harm")
            prose.finding(
                f"The interval lies {side} 0, so the tuned phases {effect} on pairs that the "
                "search never saw."
            )
        elif gain.is_defined:
            prose.finding(
                "The interval includes 0, so these pairs show no clear effect of the phases."
            )
        prose.table(
            ["Phases", f"Dev ({len(found.dev.judgements):,} pairs)", "Test, with its [[interval]]"],
            [
                ("all 0", str(found.best.zero), str(found.test_at_zero.spearman)),
                (
                    ", ".join(f"{round(math.degrees(phase)) % 360}°" for phase in best.phases),
                    str(best),
                    str(found.test.spearman),
                ),
            ],
        )
        if found.sampled:
            prose.aside("Each split was sampled, to keep the search short.")
        st.button(
            "Use these phases",
            disabled=workspace.view.phases == best.phases,
            on_click=session.attempt(workspace.change, phases=best.phases),
        )
