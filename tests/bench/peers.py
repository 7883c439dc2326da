"""pdsreach beside the other solvers, each at its best engine for each instance."""

import csv
import lzma
import re
import shutil
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from measure import Run, heading, median, milliseconds, row, run_once, times
from workloads import Workloads

PEER_LIMIT = 120  # seconds for one run


@dataclass(frozen=True)
class Instance:
    name: str  # GROUP/NAME
    query: str  # any, shortest or classes
    files: dict[str, Path]  # the same problem in each format, by extension
    peers: tuple[str, ...] = ("pdaaal", "moped", "dyckreach")
    engine: str = ""  # the peer's fastest, if that is known

    def own_file(self) -> Path:
        return next(self.files[suffix] for suffix in (".wires", ".pds", ".json") if suffix in self.files)


def generated(workloads: Workloads) -> list[Instance]:
    made = [("any", workloads.program(1500, 4)), ("any", workloads.program(40, 48)),
            ("shortest", workloads.program(200, 12, weighted=True)),
            ("any", workloads.maze(500, 12, solvable=False)), ("shortest", workloads.maze(400, 12)),
            ("classes", workloads.as_pds(workloads.maze(40_000, 1000)))]
    return [Instance(f"generated/{path.stem}", query, {path.suffix: path}) for query, path in made]


def in_folder(folder: Path, workloads: Workloads) -> list[Instance]:
    """What `peers.tsv` lists (instance, query, fastest peer), or else every problem there."""
    files = defaultdict(dict)
    for path in sorted(folder.rglob("*")):
        name = Path(str(path.relative_to(folder)).removesuffix(".xz"))
        if name.suffix not in (".pds", ".json", ".wires"):
            continue
        if path.suffix == ".xz":
            path, packed = workloads.folder / str(name).replace("/", "-"), path
            path.write_bytes(lzma.decompress(packed.read_bytes()))
        files[str(name.with_suffix(""))][name.suffix] = path
    if not (folder / "peers.tsv").exists():
        return [Instance(name, "any", forms) for name, forms in files.items()]
    with (folder / "peers.tsv").open() as table:
        return [Instance(line["instance"], line["query"], files[line["instance"]],
                         (line["fastest peer"].split()[0].lower(),), line["fastest peer"])
                for line in csv.DictReader(table, delimiter="\t")]


def contenders(instance: Instance, binaries: dict[str, Path], workloads: Workloads):
    """Yields (name, command, our file) for each engine of each peer that can answer."""
    usable = {peer: binaries[peer] for peer in instance.peers if binaries.get(peer)}
    own = instance.own_file()
    if "pdaaal" in usable and instance.query != "classes":
        file = instance.files.get(".json") or workloads.exported(own, "pdaaal")
        trace = "2" if instance.query == "shortest" else "1"
        for engine, name in (("1", "post*"), ("2", "pre*"), ("3", "dual*")):
            yield f"PDAAAL {name}", [usable["pdaaal"], "--input", file, "-e", engine, "-t", trace], file
    if "moped" in usable and instance.query == "any":
        file = workloads.exported(own, "moped")
        with file.open() as text:
            query = text.readline().removeprefix("# Query:").strip()
        for flag, name in (("-pF", "post*"), ("-pB", "pre*")):
            yield f"Moped {name}", [usable["moped"], "-r", "-s0", flag, file, query], own
    if "dyckreach" in usable and instance.query == "classes":
        edges = re.findall(r"(\w+) <> <--> (\w+) <(\w+)>", own.read_text())
        numbers = defaultdict(lambda: len(numbers))
        graph = workloads.text(own.stem + ".dot", (f'{numbers[a]}->{numbers[b]}[label="op--{numbers[f]}"]'
                                                   for a, b, f in edges))
        (updates := workloads.folder / "none.seq").touch()
        yield "DyckReach", [usable["dyckreach"], "1", graph, updates], own


def weight_in(text: str) -> list[int]:
    """The weight in our report or in PDAAAL's, less trailing zeros."""
    found = re.search(r'"weight" ?: ?["\[]?([\d,]*)', text)
    components = [int(part) for part in found.group(1).split(",") if part] if found else []
    while components and components[-1] == 0:
        components.pop()
    return components


def agree(instance: Instance, peer: Run, ours: list) -> bool:
    if instance.query == "classes":
        return True  # DyckReach does not print its classes
    answer = run_once([*ours, "--json"], PEER_LIMIT)
    reachable = re.search(r'"result" : true|YES\.', peer.head) is not None
    if (answer.code == 0) != reachable:
        return False
    return instance.query == "any" or not reachable or weight_in(answer.head) == weight_in(peer.head)


def compare(instances: list[Instance], binaries: dict[str, Path], workloads: Workloads, runs: int):
    heading("Beside the peers", "Instance", "Query", "Fastest peer", "Its ms", "Its MB", "Our ms", "Our MB", "Faster")
    ratios = defaultdict(list)
    for instance in instances:
        best, limit = None, PEER_LIMIT
        for contender in contenders(instance, binaries, workloads):
            if not contender[0].startswith(instance.engine):
                continue
            if (trial := run_once(contender[1], limit)) and trial.code == 0:
                best, limit = contender, trial.seconds
        if best is None:
            continue
        name, command, file = best
        ours = [workloads.tools / "pdsreach", file, *([] if instance.query == "any" else [f"--{instance.query}"])]
        peer, own = median(command, runs), median(ours, runs)
        if not agree(instance, peer, ours):
            raise SystemExit(f"{name} and pdsreach disagree on {instance.name}")
        row(instance.name, instance.query, name, milliseconds(peer), f"{peer.megabytes:.0f}", milliseconds(own),
            f"{own.megabytes:.0f}", times(peer.seconds / own.seconds))
        if peer.seconds >= 0.3:
            ratios[instance.name.split("/")[0]].append((peer.seconds / own.seconds, own.megabytes / peer.megabytes))

    heading("Where the peer needs 0.3 s or more", "Group", "Geometric mean", "Least", "Mean share of its memory",
            "Greatest share")
    for group, pairs in ratios.items():
        speeds, shares = zip(*pairs)
        row(group, times(statistics.geometric_mean(speeds)), times(min(speeds)), f"{statistics.mean(shares):.0%}",
            f"{max(shares):.0%}")


def compare_temporal(moped: Path, ltl2tgba: str, given: list[tuple[Path, str]], workloads: Workloads, runs: int):
    """Both get Spot's state-based automaton, made beforehand, and ignore finite runs."""
    heading("LTL beside Moped", "System", "Formula", "Verdict", "Moped ms", "Our ms", "Faster")
    program = workloads.program(900, 4, header="(g0 <bottom>)")
    cases = [(program, formula) for formula in ("G !unused", "G(f1_0 -> F f1_20)", "GF f7_3 -> GF g1")]
    cases += [(Path(shutil.copy(file, workloads.folder)), formula) for file, formula in given]
    for number, (system, formula) in enumerate(cases):
        claim = workloads.output(f"{number}.never", ltl2tgba, "--spin", f"!({formula})")
        claim.write_text(claim.read_text().replace("(true)", "(1)"))  # Moped takes `true` for a name
        automaton = workloads.output(f"{number}.hoa", ltl2tgba, "-B", f"!({formula})")
        peer = median([moped, "-s0", "-f", system, claim], runs)
        own = median([workloads.tools / "pdsreach", system, "--never", automaton, "--infinite-runs-only"], runs)
        if ("NO." if own.code else "YES.") not in peer.head:
            raise SystemExit(f"Moped and pdsreach disagree on {formula}")
        row(system.name, "`" + formula.replace("|", "\\|") + "`", "violated" if own.code else "holds", milliseconds(peer),
            milliseconds(own), times(peer.seconds / own.seconds))
