"""Runs a helper's script. If one of its threads fails or rejects, so does the helper.

Python itself ends only that thread, and goes on to exit as if all were well.
"""

import sys

# The current folder is no place to look for a module.
sys.path = [folder for folder in sys.path if folder]

import atexit
import os
import threading
import types

# The statuses by which a helper accepts, in any protocol.
ACCEPTS = (None, 0, 42)

main_status: object = None
thread_statuses: list = []


def note_failure(failure: "threading.ExceptHookArgs") -> None:
    error = failure.exc_value
    if not isinstance(error, SystemExit):
        sys.excepthook(failure.exc_type, error, failure.exc_traceback)
        thread_statuses.append(1)
    elif error.code not in ACCEPTS:
        thread_statuses.append(error.code)


def exit_as_the_thread_did() -> None:
    if thread_statuses and main_status in ACCEPTS:
        status = thread_statuses[0]
        sys.stdout.flush()
        print(f"one of its threads ended with {status!r}", file=sys.stderr, flush=True)
        os._exit(status if isinstance(status, int) else 1)


threading.excepthook = note_failure
atexit.register(exit_as_the_thread_did)

del sys.argv[0]
script = sys.argv[0]
sys.path.insert(0, os.path.dirname(os.path.realpath(script)))
starter = sys.modules["__main__"]  # Keeps this module alive once it is replaced.
module = sys.modules["__main__"] = types.ModuleType("__main__")
module.__file__ = script
with open(script, "rb") as file:
    code = compile(file.read(), script, "exec")
try:
    exec(code, vars(module))
except SystemExit as ending:
    main_status = ending.code
    raise
