"""Times qproof beside its peers, and prints the tables of docs/performance.md."""

import argparse
import time

import commands
import features
import learning
import solving
import undiscounted
from measure import Bench, processor_time

SECTIONS = {
    "learn": learning.models,
    "setups": learning.setups,
    "threads": learning.threads,
    "memory": learning.memory,
    "solve": solving.solving,
    "slow": commands.slow_models,
    "undiscounted": undiscounted.peers,
    "scaling": undiscounted.scaling,
    "audit": commands.audit,
    "features": features.features,
    "others": commands.others,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="default: all")
    parser.add_argument("--only", default="", help="only rows whose title has this text")
    parser.add_argument("--repeats", type=int, default=3, help="keep the best of so many")
    parser.add_argument(
        "--cpu", action="store_true", help="count processor time, for a busy machine"
    )
    options = parser.parse_args()
    clock = processor_time if options.cpu else time.perf_counter
    bench = Bench(max(1, options.repeats), clock, options.only)
    for section in options.sections or SECTIONS:
        SECTIONS[section](bench)


if __name__ == "__main__":
    main()
