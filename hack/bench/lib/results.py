"""Prints figures beside their targets, and remembers which were missed."""

COUNTERS = ("coroner_dropped", "coroner_api_", "coroner_log_captures", "coroner_report_writes", "coroner_reports_del")


class Results:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def note(self, what: str, figure: object) -> None:
        print(f"         {what}: {figure}", flush=True)

    def note_counters(self, metrics: str) -> None:
        for line in metrics.splitlines():
            if line.startswith(COUNTERS) and not line.endswith(" 0"):
                self.note(*line.rsplit(" ", 1))

    def check(self, what: str, figure: object, target: str, is_met: bool) -> None:
        print(f"  {'met   ' if is_met else 'MISSED'} {what}: {figure} (target: {target})", flush=True)
        if not is_met:
            self.missed.append(what)

    def at_most(self, what: str, figure: float, limit: float) -> None:
        self.check(what, f"{round(figure, 2):g}", f"at most {round(limit, 2):g}", figure <= limit)

    def exactly(self, what: str, figure: object, wanted: object) -> None:
        self.check(what, figure, str(wanted), figure == wanted)

    def conclude(self) -> int:
        """Gives the exit code."""
        print(f"\nmissed: {'; '.join(self.missed)}" if self.missed else "\nevery target was met")
        return 1 if self.missed else 0
