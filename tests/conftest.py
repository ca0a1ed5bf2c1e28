import gc
import signal

from hypothesis import HealthCheck, settings

from tests.tools.update_translations import compile_catalogues

# These need network namespaces, and take as long as real timeouts do. `.ci/lan` runs them.
collect_ignore = ["lan"]

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    """No test reads a stale translation. Parallel workers start later, and find them compiled."""
    if not hasattr(config, "workerinput"):
        compile_catalogues()
    _stop_ignoring_signals()


def pytest_collection_finish():
    """Otherwise each full garbage collection walks every module and every test."""
    gc.freeze()


def _stop_ignoring_signals():
    """Under `nohup` or `&` some are ignored, and the programs that tests start would inherit it."""
    for name in ("SIGINT", "SIGHUP", "SIGTSTP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is signal.SIG_IGN:
            signal.signal(
                number, signal.default_int_handler if name == "SIGINT" else signal.SIG_DFL
            )
