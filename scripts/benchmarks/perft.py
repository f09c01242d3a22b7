"""Count the move trees of three standard perft positions."""

from benchmarks.harness import Bench, Entry, compare, perft_totals

# Each FEN with its published counts by depth: the smaller for --quick, the larger for a full run.
POSITIONS = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": {5: 4_865_609, 6: 119_060_324},
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1": {4: 4_085_603, 5: 193_690_690},
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": {5: 674_624, 7: 178_633_661},
}


def run(bench: Bench) -> None:
    script, totals = "", []
    for fen, counts in POSITIONS.items():
        depth = min(counts) if bench.quick else max(counts)
        script += f"position fen {fen}\ngo perft {depth}\n"
        totals.append(counts[depth])
    stdin = bench.write("perft.txt", script)
    programs = {"Destrier": bench.destrier, "cozy-chess": bench.peer, "Stockfish": bench.stockfish}
    flags = {"Destrier": ["--threads", "1"]}
    entries = [
        Entry(name, [program, *flags.get(name, [])], stdin, sum(totals), lambda output: perft_totals(output) == totals)
        for name, program in programs.items()
        if program
    ]
    compare("perft", "leaves", entries, bench.runs)
