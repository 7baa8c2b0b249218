"""Words on the page. Nothing here passes a user's text to Markdown or HTML unescaped."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

from qviz.figures.palette import cluster_css
from qviz.lessons.glossary import GLOSSARY

_MARK = re.compile(
    r"\[\[(.+?)(?:\|(.+?))?\]\]|\*\*(.+?)\*\*|\*(\S.*?)\*|`(.+?)`|\{(\w+)\}|_\{(\w+)\}"
)


def markup(template: str, **values: object) -> str:
    """HTML from *italics*, **bold**, `code`, [[term]] or [[term|as written]], {name} for a
    value and _{name} for a value as a subscript. Values are only ever text.
    """

    def value(name: str) -> str:
        return escape(str(values.get(name, f"{{{name}}}")))

    def expand(match: re.Match[str]) -> str:
        term, written, bold, italic, code, name, subscript = match.groups()
        if term:
            meaning = escape(GLOSSARY.get(term.lower(), ""))
            return (
                f'<span class="term" tabindex="0">{written or term}'
                f'<span class="meaning" role="tooltip">{meaning}</span></span>'
            )
        if name or subscript:
            return value(name) if name else f"<sub>{value(subscript)}</sub>"
        tag = "strong" if bold else "em" if italic else "code"
        return f"<{tag}>{code or _MARK.sub(expand, bold or italic)}</{tag}>"

    return _MARK.sub(expand, escape(template, quote=False))


def say(template: str, **values: object) -> None:
    st.html(f'<p class="said">{markup(template, **values)}</p>')


def aside(template: str, **values: object) -> None:
    """Small print, such as what to notice in a picture."""
    st.html(f'<p class="aside">{markup(template, **values)}</p>')


def heading(template: str, *, level: int = 2, **values: object) -> None:
    st.html(f'<h{level} class="heading">{markup(template, **values)}</h{level}>')


def problem(message: str) -> None:
    st.html(f'<p class="callout problem" role="alert">{escape(message)}</p>')


def finding(message: str) -> None:
    st.html(f'<p class="callout" role="status">{escape(message)}</p>')


def statistics(figures: Iterable[tuple[str, str]]) -> None:
    """Labels (templates) with their values, side by side."""
    items = "".join(
        f"<div><dt>{markup(name)}</dt><dd>{escape(x)}</dd></div>" for name, x in figures
    )
    st.html(f'<dl class="statistics">{items}</dl>')


def table(headings: Iterable[str], rows: Iterable[Iterable[str]], **values: object) -> None:
    """Headings are templates, and cells are text."""
    head = "".join(f'<th scope="col">{markup(each, **values)}</th>' for each in headings)
    body = "".join(f"<tr>{''.join(f'<td>{escape(x)}</td>' for x in row)}</tr>" for row in rows)
    st.html(f'<table class="plain"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>')


def cluster_key(names: Iterable[str]) -> None:
    chips = (
        f'<span class="chip" style="color:{cluster_css(slot)}">{slot + 1}: {escape(name)}</span>'
        for slot, name in enumerate(names)
    )
    st.html(f'<p class="aside">Slots: {" ".join(chips)}</p>')


def formula(pieces: Iterable[str]) -> None:
    """LaTeX that wraps between its pieces. Users' words go through `notation.latex_text`."""
    if latex := r" \allowbreak ".join(pieces):
        st.latex(latex)


def literal(text: str) -> str:
    """For a widget's label, which Streamlit reads as Markdown."""
    escaped = re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
    # Emoji, arrows and links are found after unescaping; an invisible joiner hides them.
    return re.sub(r"([-:<>=~@]|\.(?=\w))(?!\s)", "\\1\u2060", escaped)
