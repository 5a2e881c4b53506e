"""Runs scripts/chart.py on made-up results."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from support import ROOT

HEADING = (
    "# A & B; copy 1.00 TB/s; empty launch 2.0 us; seed 7\nrow\timpel_us\tcccl_us\tfloor_us\ttarget_us\n"
)
RESULTS = HEADING + (
    "scan f32 2^28\t100\t400\t50\t100\n"
    "scan i8 2^12\t10\t9.99\t2\t5\n"
    "sort u32 2^28 uniform\t800\t200\t100\t206\n"
    "warp sum i64 of 32 lanes\t10\t20\t2\t20.6\n"
)


class Chart(unittest.TestCase):
    def setUp(self) -> None:
        self.docs = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.docs / "performance.md"
        self.page.write_text("before\n<!-- generated: begin -->\nstale\n<!-- generated: end -->\nafter\n")

    def run_on(self, results: str) -> subprocess.CompletedProcess[str]:
        path = self.docs / "bench.tsv"
        path.write_text(results)
        command = [sys.executable, str(ROOT / "scripts/chart.py"), str(path), "--docs", str(self.docs)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def test_tables_show_wins_and_losses(self) -> None:
        self.assertIn("'select f32 2^28' was not run", self.run_on(RESULTS).stderr)
        lines = self.page.read_text().splitlines()
        self.assertIn("| `scan f32 2^28` | 100.0 | 400.0 | 50.0 | 4.00x | met |", lines)
        self.assertIn("| `sort u32 2^28 uniform` | 800.0 | 200.0 | 100.0 | 0.25x | missed |", lines)
        self.assertIn("| scan | 2 | 1 | 2.00x | 0.99x | `scan i8 2^12` |", lines)
        self.assertIn("| all rows | 4 | 2 | 1.19x | 0.25x | `sort u32 2^28 uniform` |", lines)

    def test_only_the_marked_text_changes(self) -> None:
        self.run_on(RESULTS)
        once = self.page.read_text()
        self.assertTrue(once.startswith("before\n") and once.endswith("\nafter\n") and "stale" not in once)
        self.run_on(RESULTS)
        self.assertEqual(self.page.read_text(), once)

    def test_bars_are_to_scale(self) -> None:
        self.run_on(RESULTS)
        svg = ElementTree.parse(self.docs / "speed.svg")

        def values(kind: str, attribute: str) -> list[float]:
            return [float(each.attrib[attribute]) for each in svg.findall(f"*[@class='{kind}']")]

        [peer], [twice, four_times] = values("peer", "x1"), values("win", "width")
        self.assertEqual(values("win", "x"), [peer, peer])
        self.assertEqual(four_times, 2 * twice)
        self.assertEqual(values("loss", "x") + values("loss", "width"), [peer - four_times, four_times])
        self.assertEqual(values("floor", "x1"), [peer + 3 * twice, peer + twice])

    def test_bad_results_change_nothing(self) -> None:
        before = self.page.read_text()
        for results in ["", HEADING, RESULTS + "scan short\t1\n", RESULTS + "scan none\t0\t1\t1\t1\n"]:
            with self.subTest(results):
                outcome = self.run_on(results)
                self.assertEqual((outcome.returncode, outcome.stderr[:7]), (1, "chart: "))
                self.assertEqual(self.page.read_text(), before)
                self.assertFalse((self.docs / "speed.svg").exists())

    def test_the_real_page_has_the_markers(self) -> None:
        self.page.write_text((ROOT / "docs/performance.md").read_text())
        self.assertEqual(self.run_on(RESULTS).returncode, 0)


if __name__ == "__main__":
    unittest.main()
