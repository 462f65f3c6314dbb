"""List the relations that a project's pages leave unchecked: `python -m shrinkage.pages`."""

import argparse
import sys
from pathlib import Path

from shrinkage.pages.faults import PageError
from shrinkage.pages.formulas.relations import Verdict
from shrinkage.pages.project import Project
from shrinkage.pages.record import Record


def main() -> int:
    """Exit with 1 if a page has a fault, or an unchecked relation with no mark."""
    parser = argparse.ArgumentParser(prog="python -m shrinkage.pages", description=__doc__)
    parser.add_argument("pages", nargs="*", help="part of each page's path; by default, all pages")
    parser.add_argument("--all", action="store_true", help="list every relation, with its verdict")
    parser.add_argument("--origins", action="store_true", help="list values explained only in code")
    parser.add_argument("-f", "--config-file", type=Path, default=Path("mkdocs.yml"))
    arguments = parser.parse_args()
    if not arguments.config_file.is_file():
        parser.error(f"there is no {arguments.config_file}; run this beside it, or name it with -f")
    project = Project(arguments.config_file, strict=False)
    wanted = [Path(page).as_posix() for page in arguments.pages] or [""]
    paths = [p for p in project.paths if any(w in p or w.endswith(f"/{p}") for w in wanted)]
    if not paths:
        parser.error(f"no page's path holds {' or '.join(wanted)}")
    sound = [_report(project, path, arguments) for path in paths]
    return 0 if all(sound) else 1


def _report(project: Project, path: str, arguments: argparse.Namespace) -> bool:
    try:
        record, faults = project.run(path)[1], ""
    except PageError as error:
        record, faults = error.record or Record(), error.message
    listed = set()
    for relation in record.rulings:
        if not (arguments.all or relation.is_unexplained) or relation.text in listed:
            continue
        if relation.fragment:  # its variants share their source
            listed.add(relation.text)
        where = f"{relation.fragment or path}:{relation.line}"
        unchecked = relation.verdict is Verdict.UNCHECKED
        why = f": {relation.reason or relation.cause}" if unchecked else ""
        print(f"{where}: {relation.verdict.value}{why}\n    {relation.text}")
    for origin, where in record.in_code.items() if arguments.origins else ():
        print(f"{where}: {origin}")
    print(faults or f"{path}: {record.summary()}")
    return not faults and not any(relation.is_unexplained for relation in record.rulings)


if __name__ == "__main__":
    sys.exit(main())
