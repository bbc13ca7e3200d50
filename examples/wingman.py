"""A Saucer Shoot bot for the text port: it shoots at the nearest saucer, and nukes one that gets too close.

hollow saucer -p 9876 --text-port 9877 &
python3 examples/wingman.py 9877
"""

import socket
import sys

link = socket.create_connection(("127.0.0.1", int(sys.argv[1])))
incoming = link.makefile()
saucers: dict[int, tuple[int, int]] = {}


def send(*parts: str) -> None:
    link.sendall((f"{len(parts):02}" + "".join(f"{len(part):02}{part}" for part in parts)).encode())


send("NEWH,", "UPDATEH,y:16,")
try:
    while count := incoming.read(2):
        for _ in range(int(count)):
            name, *fields = incoming.read(int(incoming.read(2))).rstrip(",").split(",")
            value = {key: int(number) for key, number in (field.split(":") for field in fields)}
            if name in ("NEWS", "UPDATES"):
                saucers[value["id"]] = value["x"], value["y"]
            elif name == "DELETEID":
                saucers.pop(value["id"], None)
        x, y = min((cell for cell in saucers.values() if cell[0] > 9), default=(99, 0))
        if x < 80:
            # A bullet is four times as fast, so they meet a fifth of the way in.
            send(f"NEWB,x:{x - (x - 9) // 5},y:{y},")
        if x < 14:
            send("NUKE,")
except ConnectionError:
    pass  # The host closes the port when the game ends.
