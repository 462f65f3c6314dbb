"""Run the site's pages as the build does, without building it."""

from functools import cache
from pathlib import Path

from markdown import Markdown
from mkdocs.config import load_config
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page, _RelativePathTreeprocessor

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = sorted(file.relative_to(DOCS).as_posix() for file in DOCS.rglob("*.md"))
LESSONS = [page for page in PAGES if page.startswith(("tutorials/", "case-studies/"))]


def address(path):
    """Where a page is published, relative to the site."""
    return path.replace("index.md", "").replace(".md", "/")


@cache
def configuration():
    return load_config(str(ROOT / "mkdocs.yml"), site_dir=str(ROOT / ".cache/pages"), plugins=[])


def run(path, text=None):
    """A page's HTML and the record of what it displays. `text` stands in for its body."""
    config = configuration()
    file = File(path, config.docs_dir, config.site_dir, use_directory_urls=True)
    page = Page(None, file, config)
    page.read_source(config)
    md = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
    links = _RelativePathTreeprocessor(file, Files([]), config)
    links.path_to_url = str  # links are for the build to check
    links._register(md)
    return md.convert(page.markdown if text is None else text), md.record


recorded = cache(run)
