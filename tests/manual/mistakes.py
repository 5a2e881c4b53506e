"""mistakes.py <compiler>: the first error line of each common mistake names its cause."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from support import INCLUDE, report

PRELUDE = """
#include <impel/impel.hpp>
#include <list>
using namespace impel;
struct unary { IMPEL_HOST_DEVICE bool operator()(int) const { return true; } };
struct binary { IMPEL_HOST_DEVICE int operator()(int, int) const { return 0; } };
extern device_vector<int> x;
extern device_vector<float> floats;
extern const device_vector<int> constants;
extern host_vector<int> on_host;
extern std::vector<int> vector;
extern std::list<int> list;
"""

# A call, and a pattern for its first error line.
EVERYWHERE = {
    "impel::sort(x.begin(), x.end())": "the_first_argument_must_be_a_policy",
    "reduce(host, list.begin(), list.end())": "iterators_must_have_random_access",
    "reduce(par, x.data(), 5)": "the_input_must_be_a_range_or_two_iterators_of_one_type",
    "segmented_reduce(par, x, x, x)": "segments_must_come_from_fixed_offsets_or_bounds",
    "segments::offsets(floats)": "offsets_must_be_a_range_of_integers",
    "inclusive_scan(par, x, constants)": "writes to items that are const",
    "reduce(par, x, 0, unary{})": "The operator cannot combine two values",
    "copy_if(par, x, x, binary{})": r"call to '\(binary\)|binary::operator\(\). cannot be called",
    "sort(par, x, unary{})": r"call to '\(unary\)|unary::operator\(\). cannot be called",
}
# These go wrong in the same place under every compiler, so the quicker one checks them.
CPU_ONLY = {
    "impel::fill_n(x.begin(), 3, 0)": "the_first_argument_must_be_a_policy",
    "copy_if(host, vector, std::back_inserter(vector), unary{})": "iterators_must_have_random_access",
    "sort(par, constants)": "writes to items that are const",
    "fill(par, constants, 1)": "writes to items that are const",
    "partition(par, constants, unary{})": "writes to items that are const",
    "shuffle(par, constants, taus88())": "writes to items that are const",
    "sort_copy(par, x, floats)": "have the input's item type",
    "histogram(par, x, 256, x)": "bins must come from impel::bins::even",
}
GPU_ONLY = {
    "reduce(par, vector)": "a_gpu_policy_cannot_reach_host_memory",
    "sort(par.on(0), on_host.begin(), on_host.end())": "a_gpu_policy_cannot_reach_host_memory",
    "[] __device__ { warp::reduce<64>(1, plus{}); }": "must fit into one warp",
    "sort(host, x)": "a_host_policy_cannot_reach_device_memory",
    "segmented_sort(par, x, segments::offsets(vector))": "the_arguments_mix_host_and_device_memory",
    "transform(par, x, x, [](int a) { return a; })": "closure type for a lambda .* __device__",
}


def first_error(command: list[str]) -> str:
    result = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
    lines = result.stderr.replace("\u2018", "'").splitlines()
    return next((line for line in lines if "error: " in line), "no error")


def main(compiler: str, folder: Path) -> list[str]:
    prelude = folder / "prelude.hpp"
    prelude.write_text(PRELUDE)
    command = [compiler, "-std=c++20", f"-I{INCLUDE}"]
    if Path(compiler).name == "nvcc":
        source, cases = folder / "mistake.cu", EVERYWHERE | GPU_ONLY
        command += ["--extended-lambda", "-ptx", "-o", str(folder / "mistake.ptx")]
    else:
        source, cases = folder / "mistake.cpp", EVERYWHERE | CPU_ONLY
        subprocess.run([*command, str(prelude)], check=True)  # precompiles it
        command += ["-fsyntax-only", "-Wfatal-errors"]

    def check(call: str, cause: str, *flags: str) -> list[str]:
        source.write_text(f'#include "prelude.hpp"\nvoid mistaken() {{ {call}; }}\n')
        line = first_error([*command, *flags, str(source)])
        return [] if re.search(cause, line) else [f"{call} should give '{cause}', and gives: {line}"]

    faults = [fault for call, cause in cases.items() for fault in check(call, cause)]
    return faults + check("reduce(par, x)", r"Impel needs C\+\+20", "-std=c++17")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        report(main(sys.argv[1], Path(scratch)))
