import io
import os
import pty

import segno

from tests.support.server import TJUEEN, serving
from tjueen.cli.serve import welcome


def said(host, addresses):
    out = io.StringIO()
    welcome(host, 8000, addresses, out)
    return out.getvalue()


def test_a_phone_gets_a_code_for_the_home_network():
    code = io.StringIO()
    segno.make_qr("http://192.168.1.7:8000/").terminal(code, compact=True)
    text = said("0.0.0.0", ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.7"])
    assert text.startswith("Open http://localhost:8000/ ")
    assert text.endswith(f"open http://192.168.1.7:8000/ or http://172.17.0.1:8000/\n{code.getvalue()}")


def test_without_a_network_there_is_only_the_address():
    assert len(said("0.0.0.0", ["127.0.0.1"]).splitlines()) == 1


def test_a_terminal_is_told_the_address():
    screen, terminal = pty.openpty()
    with os.fdopen(screen) as shown, serving(["sh", "-c", f'exec "{TJUEEN}" serve >{os.ttyname(terminal)}']) as server:
        assert shown.readline().startswith(f"Open {server.url}/ ")
        assert "--host 0.0.0.0" in shown.readline()
    os.close(terminal)
