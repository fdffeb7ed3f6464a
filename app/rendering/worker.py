"""A second process, which draws and lays out exports while the window goes on answering.

A thread would not do: macOS allows VTK only on the main one, and long calls into Qt and lxml hold Python's lock.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from threading import Lock, Thread, Timer
from typing import IO, Any

from mahalanobis_lab.core.base.errors import LabError
from mahalanobis_lab.core.base.language import language, set_language, tr
from mahalanobis_lab.core.base.progress import Progress

_IDLE_SECONDS = 300  # then it ends, to give its memory back
_POLL_SECONDS = 0.03


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._idle = Lock(), Timer(0, self.stop)
        self._fraction = 0.0
        atexit.register(self._kill)

    def start(self) -> None:
        """Starting takes a second, so it is best begun while the user chooses a file."""
        if self._lock.acquire(blocking=False):
            try:
                self._running()
            finally:
                self._lock.release()

    def stop(self) -> None:
        with self._lock:
            self._kill()

    def run[T](self, work: Callable[[Progress], T], progress: Progress) -> T:
        """The result of `work`, which must pickle. Cancelling ends the process."""
        with self._lock:
            answer: Future[T] = Future()
            self._fraction = 0.0
            Thread(target=self._exchange, args=(self._running(), work, answer), daemon=True).start()
            try:
                while not wait([answer], _POLL_SECONDS).done:
                    progress(self._fraction)
            except BaseException:
                self._kill()
                raise
            self._wait_idle()
            return answer.result()

    def _running(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self._kill()
            command = [sys.executable, "-P", "-m", __name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._wait_idle()
        return self._process

    def _wait_idle(self) -> None:
        self._idle.cancel()
        self._idle = Timer(_IDLE_SECONDS, self.stop)
        self._idle.daemon = True
        self._idle.start()

    def _kill(self) -> None:
        self._idle.cancel()
        process, self._process = self._process, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()

    def _exchange(self, process: Any, work: object, answer: Future[Any]) -> None:
        try:
            _send(process.stdin, (language(), work))
            while isinstance(message := _receive(process.stdout), float):
                self._fraction = message
            answer.set_exception(message) if isinstance(message, Exception) else answer.set_result(*message)
        except EOFError, OSError, pickle.UnpicklingError:
            process.kill()
            process.wait()  # its pipes close before it has ended, and the next work must not be sent to it
            answer.set_exception(LabError(tr("Drawing ended unexpectedly, and nothing was saved.")))
        except Exception as error:
            answer.set_exception(error)


def _send(pipe: IO[bytes], message: object) -> None:
    """Arrays go apart from the rest, uncopied, so that Python's lock is free while they do."""
    arrays: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(message, 5, buffer_callback=arrays.append)
    pickle.dump((rest, arrays), pipe, 5)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    rest, arrays = pickle.load(pipe)
    return pickle.loads(rest, buffers=arrays)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # whatever a library prints must not mix with them
    from . import report  # noqa: F401 (loaded while the user is still choosing)

    with suppress(EOFError, OSError):  # the window has gone
        while True:
            code, work = _receive(sys.stdin.buffer)
            set_language(code)
            try:
                answer: object = (work(lambda fraction: _send(answers, float(fraction))),)
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            _send(answers, answer)
            del work, answer


if __name__ == "__main__":
    _serve()
else:
    WORKER = Worker()
