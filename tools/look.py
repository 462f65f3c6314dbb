"""Build one page and photograph it in Chromium, at phone and desktop width, light and dark.

    python tools/look.py tutorials/exact-duplicates.md /tmp/look

Each picture holds several screens side by side, with the answers unfolded.
"""

import io
import logging
import shutil
import sys
import tempfile
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from PIL import Image
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.browser.serving import TOO_WIDE, serve
from tests.site.pages import address

SCREEN = 1500
SHEET = 1700


def main(path: str, output: Path) -> None:
    """Write the pictures, and print anything that is too wide for its box."""
    output.mkdir(parents=True, exist_ok=True)
    logging.getLogger("mkdocs").setLevel(logging.ERROR)  # links to the other pages are broken
    with tempfile.TemporaryDirectory() as site, serve(site) as url, sync_playwright() as driver:
        only = f"*.md\n!/{path}"
        config = load_config(site_dir=site, exclude_docs=only, nav=[path], strict=False)
        build(config)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for width in 390, 1280:
            for scheme in "light", "dark":
                page = browser.new_page(viewport={"width": width, "height": 900})
                page.emulate_media(color_scheme=scheme)
                page.goto(f"{url}/{address(path)}")
                page.evaluate(
                    "document.querySelectorAll('.hint, .solution').forEach(d => d.open = 1)"
                )
                page.wait_for_load_state("networkidle")
                for text in page.evaluate(TOO_WIDE) if scheme == "light" else ():
                    print(f"too wide at {width}: {text}")
                clip = page.locator(".md-content").bounding_box()
                tall = Image.open(io.BytesIO(page.screenshot(full_page=True, clip=clip)))
                _save_sheets(tall, output / f"{width}-{scheme}")


def _save_sheets(tall: Image.Image, stem: Path) -> None:
    across = SHEET // tall.width
    for number, top in enumerate(range(0, tall.height, SCREEN * across), 1):
        sheet = Image.new("RGB", ((tall.width + 8) * across, SCREEN), "grey")
        for column in range(across):
            box = (0, top + column * SCREEN, tall.width, top + (column + 1) * SCREEN)
            sheet.paste(tall.crop(box), (column * (tall.width + 8), 0))
        sheet.save(file := f"{stem}-{number}.png")
        print(file)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
