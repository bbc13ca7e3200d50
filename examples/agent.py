#!/usr/bin/env python3
"""A small Bounty agent. It walks to the nearest cell that shows something new,
fetches the gold, and goes home. It has no idea of tools or boats: that is your part."""

import argparse
import socket
import sys
from collections import deque
from collections.abc import Callable

# Cells and headings are complex numbers, so multiplying by 1j turns left.
HOME = 0j
# The 24 cells of a view, as (ahead + left * 1j), in the order in which they are sent.
VIEW = [complex(ahead, left) for ahead in range(2, -3, -1) for left in range(2, -3, -1) if ahead or left]

Pose = tuple[complex, complex]


def after(pose: Pose, action: str) -> Pose:
    cell, heading = pose
    return {"F": (cell + heading, heading), "L": (cell, heading * 1j), "R": (cell, heading * -1j)}[action]


def route(known: dict[complex, str], start: Pose, is_goal: Callable[[complex], bool]) -> str:
    """The fewest actions that reach a goal on foot; none if there is no way."""
    queue, met = deque([(start, "")]), {start}
    while queue:
        pose, actions = queue.popleft()
        if is_goal(pose[0]):
            return actions
        for action in "FLR":
            step = after(pose, action)
            if step not in met and known.get(step[0], "?") in " akdoOg$":
                met.add(step)
                queue.append((step, actions + action))
    return ""


def choose(known: dict[complex, str], pose: Pose, has_gold: bool) -> str:
    if has_gold:
        return route(known, pose, lambda cell: cell == HOME)[:1]
    to_gold = route(known, pose, lambda cell: known[cell] in "g$")
    return (to_gold or route(known, pose, lambda cell: any(cell + near not in known for near in VIEW)))[:1]


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("-p", dest="port", type=int, required=True)
    with socket.create_connection(("127.0.0.1", parser.parse_args().port)) as link:
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        views = link.makefile("r")
        known, pose, has_gold = {HOME: " "}, (HOME, 1 + 0j), False
        while view := views.read(24):
            cell, heading = pose
            known.update({cell + near * heading: symbol for near, symbol in zip(VIEW, view, strict=True)})
            action = choose(known, pose, has_gold) or sys.exit("I cannot walk to the gold.")
            link.sendall(action.encode())
            pose = after(pose, action)
            has_gold |= known[pose[0]] in "g$"


if __name__ == "__main__":
    main()
