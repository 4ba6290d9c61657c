"""Running the sanitised builds of the game. Any finding ends the game with a status that fails its test."""

import re
from pathlib import Path

_KNOWN_LEAKS = Path(__file__).resolve().parents[1] / "probes/leaks.supp"

SANITIZER_ENV = {
    # The engine's crash handler would hide the report.
    "ASAN_OPTIONS": "handle_segv=2:handle_abort=2:handle_sigfpe=2:allocator_may_return_null=1:quarantine_size_mb=64",
    "LSAN_OPTIONS": f"suppressions='{_KNOWN_LEAKS}':print_suppressions=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
    "TSAN_OPTIONS": "halt_on_error=1",
    "MESA_DEBUG": "1",  # Prints each GL error.
    "LP_NUM_THREADS": "0",  # llvmpipe's own threads are synchronised in ways that TSan cannot see.
}

_FINDING = re.compile(r"^.*(Sanitizer|runtime error:|SUMMARY:|Mesa: User error|Assertion failed).*$", re.MULTILINE)


def findings(log: str) -> list[str]:
    """The lines of a game's log that report a fault."""
    return [match[0] for match in _FINDING.finditer(log)]
