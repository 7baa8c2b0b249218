"""Record the README's animation from the real app: `python -m benchmarks.animation FILE.gif`."""

import io
import math
import sys
from pathlib import Path

from PIL import Image, ImageDraw

from benchmarks.harness import chromium, serving, settle

SIZE = (1440, 900)  # high enough for the Overview's larger layout
WIDTH, HEIGHT = 1080, 675
MAX_BYTES = 2_000_000
_STEP_MS, _REST_MS = 140, 1300


def record() -> tuple[list[Image.Image], list[int]]:
    frames, durations = [], []
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
        page.goto(server.url)
        page.get_by_test_id("similarity").wait_for()
        settle(page)

        def shoot(x: float, y: float) -> None:
            page.evaluate("new Promise(requestAnimationFrame)")
            frame = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            # A screenshot has no pointer.
            ImageDraw.Draw(frame).polygon([(x, y), (x + 16, y + 16), (x, y + 23)], "black", "white")
            frames.append(frame.resize((WIDTH, HEIGHT), Image.LANCZOS))
            durations.append(_STEP_MS)

        for line in page.locator(".line").all()[:3]:
            box = line.bounding_box()
            assert box
            x, y = box["x"] + 150, box["y"] + 0.8 * box["height"]
            page.mouse.move(x, y)
            shoot(x, y)
            durations[-1] = _REST_MS

        for name, start in (("modifiers", 315), ("nouns", 135)):
            box = page.get_by_role("slider", name=f"Phase of {name}").bounding_box()
            assert box
            radius = box["width"] / 2
            for step in range(25):
                angle = math.radians(start + 15 * step)
                x = box["x"] + radius * (1 + 0.7 * math.cos(angle))
                y = box["y"] + radius * (1 - 0.7 * math.sin(angle))
                page.mouse.move(x, y)
                if not step:
                    page.mouse.down()
                shoot(x, y)
            page.mouse.up()
            settle(page)
            durations[-1] = _REST_MS
    return frames, durations


def save(frames: list[Image.Image], durations: list[int], path: Path) -> None:
    """With one palette for all frames, GIF stores only what changes between them."""
    samples = frames[::6]
    strip = Image.new("RGB", (WIDTH, HEIGHT * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, number * HEIGHT))
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    if (size := path.stat().st_size) > MAX_BYTES:
        raise SystemExit(f"{path} has {size:,} bytes, and the limit is {MAX_BYTES:,}.")


if __name__ == "__main__":
    save(*record(), Path(sys.argv[1]))
