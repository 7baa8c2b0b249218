"""`make fonts`: cut Streamlit's fonts down to what most visitors need, in qviz/ui/shell/fonts."""

import re
from pathlib import Path

import streamlit

STATIC = Path(streamlit.__file__).with_name("static") / "static"
UI = Path(__file__).parents[1] / "qviz" / "ui"

# Western European and Greek letters, and signs. shell/first_visit.py has the other alphabets.
_TEXT = "20-FF,152-153,391-3C9,2000-27FF"
_FONTS = {
    "SourceSansVF-Upright": {"wght": (400, 700)},
    "SourceSerifVariable-Roman": {"wght": (400, 700), "opsz": 16},
    "SourceSerifVariable-Italic": {"wght": (400, 700), "opsz": 16},
    "MaterialSymbols-Rounded": {},
}


def icons() -> set[str]:
    """The names of the icons that Streamlit or qviz can show."""
    files = [*STATIC.glob("js/*.js"), *UI.rglob("*.py")]
    found = (re.findall(r":material/(\w+):", file.read_text(encoding="utf-8")) for file in files)
    return set().union(*found) - {"star_filled"}  # Streamlit draws that one as "star"


def main() -> None:
    from fontTools import subset, ttLib
    from fontTools.varLib.instancer import instantiateVariableFont

    for name, axes in _FONTS.items():
        font = ttLib.TTFont(next(STATIC.glob(f"media/{name}.*")), recalcTimestamp=False)
        # Only the copyright and the licence: a changed font may not keep the name "Source".
        options = subset.Options(name_IDs=[0, 13, 14], layout_closure=bool(axes))
        options.layout_features = ["kern", "liga", "rlig", "tnum"]
        cutter = subset.Subsetter(options)
        if axes:
            cutter.populate(unicodes=subset.parse_unicodes(_TEXT))
        else:  # an icon is a ligature of the letters of its name
            cutter.populate(text="".join(icons()), glyphs=_ligatures(font, icons()))
        cutter.subset(font)
        if axes:
            instantiateVariableFont(font, axes, inplace=True)
        font.save(UI / "shell" / "fonts" / f"{name}.woff2")


def _ligatures(font, names: set[str]) -> list[str]:
    glyph_of = font.getBestCmap()
    spelt = {tuple(glyph_of[ord(letter)] for letter in name) for name in names}
    return [
        ligature.LigGlyph
        for lookup in font["GSUB"].table.LookupList.Lookup
        for table in lookup.SubTable
        for first, ligatures in getattr(table.ExtSubTable, "ligatures", {}).items()
        for ligature in ligatures
        if (first, *ligature.Component) in spelt
    ]


if __name__ == "__main__":
    main()
