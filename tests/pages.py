"""One page at a time, through AppTest."""

import html
import json
import re
from dataclasses import replace

from qviz.ui.shell import components
from qviz.ui.shell.session import Visit
from qviz.workspace.view import View

# Opens every question on Compare, Matrices and Measure.
UNFOLDED = {f"compare.{name}": True for name in ("terms", "search", "measures")}
UNFOLDED |= dict.fromkeys(("matrices.plane", "measure.other", "measure.states"), True)


def script():
    from qviz.ui.shell import app, session

    session.visit().catch_up(None)
    app.show_page(session.workspace())


class Page:
    """One section, with its pictures, which AppTest does not show."""

    def __init__(self, app, monkeypatch, page, view=None, **options):
        view = replace(view or View.of_sample("jaguar"), page=page)
        options = {key.replace("__", "."): value for key, value in options.items()}
        visit = Visit()
        self.workspace = visit.journal.workspace
        self.workspace.view = view.with_options(options)
        self.pictures, self.picks, self.live = {}, {}, {}

        def picture(svg, key, on_pick=None, **_):
            self.pictures[key], self.picks[key] = svg, on_pick

        def mount(name, *, key, data, **_):
            components.as_json(data)
            if name == "live":
                self.live[key] = json.dumps(data["data"], ensure_ascii=False, allow_nan=False)

        monkeypatch.setattr(components, "picture", picture)
        monkeypatch.setattr(components, "mount", mount)
        self.app = app
        self.app.session_state["visit"] = visit
        self.run()

    def run(self):
        self.app.run()
        assert not self.app.exception
        return self

    def click(self, label):
        if key := re.search(f'data-press="([^"]*)">{re.escape(html.escape(label))}<', self.markup):
            self.app.session_state["visit"].buttons[html.unescape(key[1])]()
            return self.run()
        next(b for b in self.app.button if re.sub("[\\\\\u2060]", "", b.label) == label).click()
        return self.run()

    def pick(self, picture, value):
        assert f'data-pick="{value}"' in self.pictures[picture]
        self.picks[picture](value)
        return self.run()

    @property
    def markup(self):
        return " ".join(each.proto.body for each in self.app.get("html"))

    @property
    def problems(self):
        return [html.unescape(each) for each in re.findall('role="alert">(.*?)<', self.markup)]

    @property
    def text(self):
        """What is written, what the pictures' text alternatives say, and what live figures get."""
        plain = re.sub(r'<span class="meaning".*?</span>|<[^>]+>', "", self.markup)
        described = (re.search('aria-label="(.*?)"', svg)[1] for svg in self.pictures.values())
        return html.unescape(" ".join([plain, *described, *self.live.values()]))
