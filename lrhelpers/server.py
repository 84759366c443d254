"""Sets a Jupyter server up for the course.

`serve` runs one. For a server that a hub or Binder starts, this module is a server extension.
"""

import os
from asyncio import Future, TimerHandle, get_running_loop
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp
from nbformat.sign import NotebookNotary

from .course import editions, lessons
from .type_size import LARGE_PAGE, SETTING

# Past the usual 10 MiB, an upload drops the connection before a lab can refuse it.
LARGEST_MESSAGE = 2**30

MOMENT = 0.1
"""Seconds. A widget that keeps the kernel for less than this does not make it show as busy."""


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """A kernel websocket that keeps a slider waiting as little as it can.

    By default TCP holds a small message back until the one before it is acknowledged, which
    takes about 40 ms and caps a dragged slider near 20 frames a second. And JupyterLab lays its
    toolbar out again and swaps the tab's icon whenever the kernel turns busy, which costs it more
    than a lab's frame does.
    """

    _busy_notice: TimerHandle | None = None

    def connect(self) -> Future[None] | None:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
        send, read = super().handle_outgoing_message, self.session.unpack
        _, (_, header, parent, _, content, *_) = self.session.feed_identities(outgoing_msg)
        if read(header)["msg_type"] == "status":
            self._drop_notice()
            for_widget = read(parent).get("msg_type") == "comm_msg"
            if for_widget and read(content)["execution_state"] == "busy":
                loop = get_running_loop()
                self._busy_notice = loop.call_later(MOMENT, send, stream, outgoing_msg)
                return
        send(stream, outgoing_msg)

    def disconnect(self) -> Any:
        self._drop_notice()
        return super().disconnect()

    def _drop_notice(self) -> None:
        if self._busy_notice:
            self._busy_notice.cancel()


def takes_value(option: str) -> bool:
    """Whether the word after this JupyterLab option belongs to it, as in `--port 8890`."""
    name = option.lstrip("-")
    return option.startswith("-") and "=" not in name and ("." in name or name in LabApp.aliases)


def serve(folder: Path, options: list[str], *, large_type: bool) -> None:
    """Serve until stopped. The token and the loopback address stay as Jupyter sets them."""
    _trust_lessons()
    _set_page_defaults()
    if large_type:
        os.environ[SETTING] = "1"
    with TemporaryDirectory() as settings:
        Path(settings, "custom.css").write_text(LARGE_PAGE)
        ours = {
            "--ServerApp.root_dir": folder.resolve(),
            "--LabApp.default_url": f"/lab/tree/{lessons.shipped()[0].name}",
            **({"--LabApp.custom_css": True} if large_type else {}),
            "--ServerApp.kernel_websocket_connection_class": "lrhelpers.server.NoDelayConnection",
            "--ServerApp.kernel_spec_manager_class": "lrhelpers.course.kernel.ThisPython",
            "--ServerApp.tornado_settings": {
                "websocket_max_message_size": LARGEST_MESSAGE,
                **({"static_custom_path": [settings]} if large_type else {}),
            },
            # In a container, root is often the only user.
            "--ServerApp.allow_root": True,
        }
        # Jupyter refuses a setting that is given twice.
        given = {option.partition("=")[0] for option in options}
        defaults = [f"{name}={value}" for name, value in ours.items() if name not in given]
        LabApp.launch_instance([*defaults, *options])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: ServerApp) -> None:
    """Jupyter calls this before it loads any extension, so before JupyterLab reads its defaults."""
    _set_page_defaults()


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Add to the server's settings. A limit or a connection class that its owner chose stays."""
    settings = server.web_app.settings
    settings.setdefault("websocket_max_message_size", LARGEST_MESSAGE)
    if server.kernel_websocket_connection_class is ZMQChannelsWebsocketConnection:
        settings["kernel_websocket_connection_class"] = NoDelayConnection
    _trust_lessons()


def _trust_lessons() -> None:
    """Sign the lessons as shipped. The signatures are kept by Jupyter, and not in any notebook.

    Otherwise a lesson that is saved half run stays untrusted, and loses its labs at a reload.
    """
    notary = NotebookNotary()
    for lesson in lessons.shipped():
        for edition in editions.EDITIONS:
            notary.sign(lessons.read(lesson, edition))
    notary.store.close()


def _set_page_defaults() -> None:
    """Before 4.7, JupyterLab has widgets handled on a second thread, where they can stall.

    The user's own settings stay as they are, and come first.
    """
    others, ours = os.environ.get("JUPYTER_CONFIG_PATH"), Path(__file__).with_name("jupyter")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [others, str(ours)]))
