"""What the kernel's websocket passes on to the page, and when."""

import asyncio

import pytest
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

from lrhelpers import server

BUSY, IDLE, FRAME, WAIT, CLOSE = "busy", "idle", "frame", "wait", "close"


@pytest.mark.parametrize(
    ("cause", "events", "passed_on"),
    [
        ("comm_msg", [BUSY, FRAME, IDLE, WAIT], [FRAME, IDLE]),
        ("comm_msg", [BUSY, WAIT, FRAME, IDLE], [BUSY, FRAME, IDLE]),
        ("comm_msg", [BUSY, CLOSE, WAIT], []),
        ("execute_request", [BUSY, FRAME, IDLE], [BUSY, FRAME, IDLE]),
    ],
)
def test_only_a_widgets_brief_work_goes_unannounced(cause, events, passed_on, monkeypatch):
    session, sent = Session(), []

    def record(_, stream, parts):
        message = session.deserialize(session.feed_identities(parts)[1])
        sent.append(message["content"].get("execution_state", FRAME))

    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "handle_outgoing_message", record)
    monkeypatch.setattr(ZMQChannelsWebsocketConnection, "disconnect", lambda _: None)
    monkeypatch.setattr(server, "MOMENT", 0.001)

    async def play():
        connection, parent = server.NoDelayConnection(session=session), session.msg(cause)
        for event in events:
            if event == WAIT:
                await asyncio.sleep(0.01)
            elif event == CLOSE:
                connection.disconnect()
            else:
                kind = (
                    ("comm_msg", {}) if event == FRAME else ("status", {"execution_state": event})
                )
                parts = session.serialize(session.msg(*kind, parent=parent), ident=b"topic")
                connection.handle_outgoing_message("iopub", parts)

    asyncio.run(play())
    assert sent == passed_on
