#!/usr/bin/env python3
"""Turns the benchmark's results into docs/speed.svg and the tables of docs/performance.md."""

import argparse
import csv
import math
import re
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import geometric_mean

ROOT = Path(__file__).resolve().parents[1]
BEGIN, END = "<!-- generated: begin -->", "<!-- generated: end -->"

# The benchmark's name for each row, and the chart's.
HEADLINES = {
    "reduce sum f32 2^28": "sum, 2^28 floats",
    "blocking sum f32 2^20": "blocking sum, 2^20 floats",
    "warp sum i64 of 32 lanes": "warp sum, 64-bit",
    "fixed sum f32 2^28 by 17": "sums of rows of 17",
    "offsets sum f32 2^26 power law": "sums of power-law segments",
    "map transform f32 2^28": "transform, 2^28 floats",
    "scan f32 2^28": "scan, 2^28 floats",
    "select f32 2^28": "select, 2^28 floats",
    "sort u32 2^28 uniform": "sort, 2^28 32-bit keys",
    "sort-pairs u64 2^28 uniform": "sort, 2^28 pairs, 64-bit keys",
    "sort-segments u32 2^26 power law": "sort of power-law segments",
    "top-k f32 2^28 50 of normal": "top 50 of 2^28 floats",
    "histogram i32 2^28 in 2^11 uniform": "histogram, 2,048 bins",
    "merge 2^27 and 2^27 sorted": "merge, 2^28 keys",
}

# No one ink suits both light and dark pages, so the chart brings its own background.
STYLE = """
text { font: 13px sans-serif; fill: #1f2328 } .paper { fill: #fff } .grid { stroke: #d1d9e0 }
.peer, .floor { stroke: #1f2328; stroke-width: 2 } .peer { stroke-dasharray: 4 3; stroke-width: 1 }
.win { fill: #2f81f7 } .loss { fill: #db6d28 }
@media (prefers-color-scheme: dark) {
  text { fill: #e6edf3 } .paper { fill: #0d1117 } .grid { stroke: #3d444d } .peer, .floor { stroke: #e6edf3 }
}
"""
WIDTH, LEFT, RIGHT, TOP, PITCH = 800, 220, 660, 62, 24


@dataclass(frozen=True)
class Row:
    """Times are in microseconds."""

    name: str
    impel: float
    cccl: float
    floor: float
    target: float

    @property
    def speedup(self) -> float:
        return self.cccl / self.impel

    @property
    def met(self) -> bool:
        return self.impel <= self.target

    @property
    def limit(self) -> float | None:
        """The speedup at the floor. A warp row works in registers, so memory sets it no floor."""
        return self.cccl / self.floor if self.floor > 0 and not self.name.startswith("warp") else None


def read(path: Path) -> tuple[str, list[Row]]:
    """The description of the machine, and the rows."""
    heading, _, table = path.read_text().partition("\n")
    columns = ["impel_us", "cccl_us", "floor_us", "target_us"]
    records = csv.DictReader(table.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
    if not heading.startswith("# ") or not {"row", *columns} <= set(records.fieldnames or []):
        raise ValueError(f"{path} is not a file of the benchmark's")
    rows = [Row(each["row"], *(float(each[column]) for column in columns)) for each in records]
    for row in rows:
        if not (0 < row.impel < math.inf and 0 < row.cccl < math.inf):
            raise ValueError(f"the row '{row.name}' has no time")
    return heading.removeprefix("# "), rows


def headline_rows(rows: list[Row]) -> list[Row]:
    by_name = {row.name: row for row in rows}
    found = [by_name[name] for name in HEADLINES if name in by_name]
    if not found:
        raise ValueError("none of the headline rows was run")
    for name in sorted(HEADLINES.keys() - by_name.keys()):
        print(f"chart: the headline row '{name}' was not run", file=sys.stderr)
    return found


def times(ratio: float) -> str:
    """Never rounds a loss up to a tie."""
    return f"{min(ratio, 0.99) if ratio < 1 else ratio:.2f}x"


def chart(machine: str, rows: list[Row]) -> str:
    """Bars start at CCCL's speed on a logarithmic axis, so a loss is as long as the equal win."""
    ratios = [ratio for row in rows for ratio in (row.speedup, row.limit) if ratio]
    low = min(math.floor(math.log2(min(ratios))), -1)
    high = max(math.ceil(math.log2(max(ratios))), 1)
    bottom = TOP + PITCH * len(rows)

    def x_of(ratio: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * (math.log2(ratio) - low) / (high - low), 1)

    def text(x: float, y: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'

    def upright(kind: str, x: float, top: float, end: float) -> str:
        return f'<line class="{kind}" x1="{x}" x2="{x}" y1="{top}" y2="{end}"/>'

    title = f"Impel's speed as a multiple of CCCL's, on {machine.partition(';')[0]}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" viewBox="0 0 {WIDTH} {bottom + 32}">',
        f"<title>{escape(title)}</title><style>{STYLE}</style>",
        '<rect class="paper" width="100%" height="100%" rx="6"/>',
        text(12, 22, title),
        text(12, 42, "Log scale. Dashes are CCCL. A tick is the floor: the least bytes, plus one launch."),
    ]
    for ratio in (2.0**power for power in range(low, high + 1)):
        parts.append(upright("peer" if ratio == 1 else "grid", x_of(ratio), TOP - 4, bottom))
        parts.append(text(x_of(ratio), bottom + 18, f"{ratio:g}x", "middle"))
    for i, row in enumerate(rows):
        y = TOP + PITCH * i
        left, right = sorted((x_of(1), x_of(row.speedup)))
        kind = "win" if row.speedup >= 1 else "loss"
        parts.append(text(LEFT - 12, y + 15, HEADLINES[row.name], "end"))
        parts.append(f'<rect class="{kind}" x="{left}" y="{y + 3}" width="{right - left:.1f}" height="14"/>')
        if row.limit:
            parts.append(upright("floor", x_of(row.limit), y, y + 20))
        parts.append(text(RIGHT + 54, y + 15, times(row.speedup), "end"))
        parts.append(text(WIDTH - 12, y + 15, f"{row.impel:,.0f} µs", "end"))
    return "\n".join([*parts, "</svg>\n"])


def table(heading: list[str], lines: list[list[str]]) -> str:
    first, *rest = (f"| {' | '.join(cells)} |" for cells in [heading, *lines])
    return "\n".join([first, "|---" * len(heading) + "|", *rest])


def summary(group: str, rows: list[Row]) -> list[str]:
    worst = min(rows, key=lambda row: row.speedup)
    mean = geometric_mean(row.speedup for row in rows)
    met = sum(row.met for row in rows)
    return [group, str(len(rows)), str(met), times(mean), times(worst.speedup), f"`{worst.name}`"]


def details(row: Row) -> list[str]:
    floor = f"{row.floor:,.1f}" if row.limit else ""
    verdict = "met" if row.met else "missed"
    return [f"`{row.name}`", f"{row.impel:,.1f}", f"{row.cccl:,.1f}", floor, times(row.speedup), verdict]


def tables(machine: str, rows: list[Row], headlines: list[Row]) -> str:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.name.split()[0], []).append(row)
    return "\n\n".join(
        [
            f"{machine}. A speedup is CCCL's time over Impel's, so one below 1x is a loss.",
            table(
                ["Headline row, times in µs", "Impel", "CCCL", "Floor", "Speedup", "Target"],
                [details(row) for row in headlines],
            ),
            table(
                ["Group", "Rows", "Targets met", "Geometric mean", "Worst speedup", "Worst row"],
                [summary(group, members) for group, members in [*groups.items(), ("all rows", rows)]],
            ),
        ]
    )


def publish(results: Path, docs: Path) -> None:
    machine, rows = read(results)
    headlines = headline_rows(rows)
    page = docs / "performance.md"
    around = re.fullmatch(f"(.*{BEGIN}).*({END}.*)", page.read_text("utf-8"), re.DOTALL)
    if not around:
        raise ValueError(f"{page} lacks the markers {BEGIN} and {END}")
    (docs / "speed.svg").write_text(chart(machine, headlines), "utf-8")
    page.write_text("\n\n".join([around[1], tables(machine, rows, headlines), around[2]]), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", nargs="?", type=Path, default=ROOT / "build/bench.tsv")
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="the folder to write to")
    arguments = parser.parse_args()
    try:
        publish(arguments.results, arguments.docs)
    except (OSError, ValueError) as error:
        sys.exit(f"chart: {error}")


if __name__ == "__main__":
    main()
