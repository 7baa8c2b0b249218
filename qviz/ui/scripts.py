"""The files in web/. A component is one script, so its modules are joined as they are served."""

import re
from functools import cache
from pathlib import Path

WEB = Path(__file__).parent / "web"

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function|const|class) (\w+))", re.MULTILINE)


@cache
def asset(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def live_style() -> str:
    """The styles of all live figures, the shared ones first."""
    names = sorted(file.relative_to(WEB).as_posix() for file in WEB.glob("live/**/*.css"))
    return "".join(map(asset, dict.fromkeys(["live/frame.css", *names])))


@cache
def script(entry: str) -> str:
    """The module `entry`, after every module that it imports, each in a scope of its own."""
    scopes: dict[Path, str] = {}

    def linked(file: Path) -> str:
        def link(match: re.Match[str]) -> str:
            module = (file.parent / match[2]).resolve()
            if module not in scopes:
                source = linked(module)
                names = ", ".join(_EXPORT.findall(source))
                scopes[module] = (
                    f"(() => {{\n{_EXPORT.sub('', source)}\nreturn {{ {names} }};\n}})()"
                )
            return f"const {match[1]} = module{list(scopes).index(module)};"

        return _IMPORT.sub(link, file.read_text(encoding="utf-8"))

    main = linked(WEB / entry)
    return (
        "".join(f"const module{n} = {scope};\n" for n, scope in enumerate(scopes.values())) + main
    )
