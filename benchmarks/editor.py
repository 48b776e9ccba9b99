#!/usr/bin/env python3
"""Times a keystroke on Metz: to fresh diagnostics from `sabre lsp`, and to a fresh panel from `sabre studio`.

    python3 benchmarks/editor.py target/release/sabre

Each keystroke adds a letter to a card's text. A time runs from sending the text to having read the whole
answer, so it leaves out only the drawing that an editor or a browser does.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

METZ = Path(__file__).resolve().parent.parent / "examples" / "metz-1870"
KEYSTROKES = 50
BEFORE_THE_CURSOR = "until the turn ends"

Json = Any


def report(what: str, goal: int, text: str, answer: Callable[[int, str], None]) -> None:
    """Prints how long `answer` takes, given the number of each keystroke and the text after it."""
    assert BEFORE_THE_CURSOR in text
    times: list[float] = []
    for stroke in range(KEYSTROKES + 1):
        typed = text.replace(BEFORE_THE_CURSOR, BEFORE_THE_CURSOR + (" so" * stroke)[:stroke])
        start = time.perf_counter()
        answer(stroke, typed)
        times.append((time.perf_counter() - start) * 1000)
    first, *rest = times
    median, slow = statistics.median(rest), statistics.quantiles(rest, n=20)[-1]
    print(f"{what:<22}{median:>8.1f}{slow:>8.1f}{first:>8.1f}{goal:>8}")


def time_diagnostics(sabre: str, file: Path) -> None:
    with subprocess.Popen([sabre, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        to_server, from_server = server.stdin, server.stdout

        def send(method: str, params: Json, **more: int) -> None:
            body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
            to_server.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            to_server.flush()

        def receive() -> Json:
            length = int(from_server.readline().split(b":")[1])
            from_server.readline()
            return json.loads(from_server.read(length))

        def answer(stroke: int, text: str) -> None:
            document = {"uri": file.as_uri(), "version": stroke}
            if stroke == 0:
                send("textDocument/didOpen", {"textDocument": {**document, "languageId": "sabre", "text": text}})
            else:
                send("textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]})
            while (published := receive()["params"]).get("version") != stroke:
                pass
            assert all(fault["severity"] > 1 for fault in published["diagnostics"]), published

        send("initialize", {"capabilities": {}}, id=1)
        receive()
        send("initialized", {})
        report("diagnostics", 20, file.read_text(encoding="utf-8"), answer)
        send("shutdown", None, id=2)
        receive()
        send("exit", None)


def time_panel(sabre: str, file: Path, panel: str, request: dict[str, object]) -> None:
    command = [sabre, "studio", str(file), "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        assert server.stdout
        url = urlsplit(server.stdout.readline().strip())

        def answer(_: int, text: str) -> None:
            connection = HTTPConnection(url.netloc)
            connection.request("POST", f"{url.path}api/{panel}", json.dumps({"texts": {file.name: text}, **request}).encode())
            response = connection.getresponse()
            assert response.status == 200, response.read()
            shown = json.load(response)
            if panel == "cards":
                request["known"] = [card["face"]["key"] for card in shown["cards"] if card["face"]]

        try:
            report(f"the studio's {panel}", 200, file.read_text(encoding="utf-8"), answer)
        finally:
            server.terminate()


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sabre = sys.argv[1]
    print(f"{'milliseconds':<22}{'median':>8}{'95%':>8}{'first':>8}{'goal':>8}")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(shutil.copytree(METZ, Path(folder) / "metz")) / "scenario.sabre"
        time_diagnostics(sabre, file)
        time_panel(sabre, file, "map", {"known": "", "names": True})
        time_panel(sabre, file, "cards", {"known": [], "open": None})
        time_panel(sabre, file, "decks", {})


if __name__ == "__main__":
    main()
