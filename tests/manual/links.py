"""links.py: each link of the manual that stays in the repository leads to a file, and to a heading in it."""

import re
from pathlib import Path

from support import PAGES, prose_of, report


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page: Path, link: str) -> bool:
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def links(page: Path) -> list[str]:
    return re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`]+`", "", prose_of(page)))


if __name__ == "__main__":
    report([f"{page}: {link}" for page in PAGES for link in links(page) if not leads_somewhere(page, link)])
