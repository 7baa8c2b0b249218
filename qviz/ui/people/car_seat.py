"""The second paper's car seat, chair and furniture, as three lines in a plane."""

import math

import streamlit as st

from qviz.engine import TIE, car_seat
from qviz.ui.drawing.bars import Bar, Panel, bars
from qviz.ui.people.projections import plane
from qviz.ui.shell import components, controls, prose
from qviz.workspace.workspace import Workspace


def show(workspace: Workspace) -> None:
    prose.say(
        "People agree that a car seat is a chair, and that a chair is furniture, yet deny that a "
        "car seat is furniture. Sets cannot do that. Lines can: to ask is to cast a shadow on a "
        "line (a [[projector]]), and the chance of a yes is the shadow's squared length."
    )
    with st.container(horizontal=True):
        angles = [
            math.radians(controls.number(label, key, 0, 60, start, slider=True, format="%d°"))
            for label, key, start in (
                ("From car seat to chair", "car-seat.chair", 30),
                ("From chair to furniture", "car-seat.furniture", 30),
            )
        ]
    chances = car_seat(*angles)
    both = chances.chair * chances.furniture_after_chair
    left, right = st.columns([6, 5], gap="medium")
    with left:
        components.picture(plane(*angles), "car seat")
    with right:
        steps = [
            Bar("a chair?", chances.chair),
            Bar("then furniture?", chances.furniture_after_chair),
        ]
        totals = [Bar("by way of chair", both), Bar("directly", chances.furniture)]
        panels = [Panel("Is a car seat…", steps), Panel("Yes to furniture", totals)]
        components.picture(bars(panels, "Probabilities", across=1, width=440), "car seat odds")
        prose.finding(
            "For sets, “a chair and furniture” can never be likelier than “furniture”. "
            + (
                "Here it is: the first question turns the car seat towards furniture."
                if both > chances.furniture + TIE
                else "At these angles the lines agree with that; try two angles that add up to 90°."
            )
        )
    prose.aside(
        "Aerts and Czachor state the puzzle and give no numbers. These angles are yours to set: "
        "they come from no text and no experiment."
    )
