"""Short ways to write a map, and random ones."""

from pyrules.grid import Grid, Scene, Token, Wall

GRIDS = ("square", "hex", "gridless")


def token(name, x, y, side=None, size=1, **more):
    return Token(**{"id": name, "x": x, "y": y, "side": side, "width": size, "height": size} | more)


def wall(x0, y0, x1, y1, **more):
    return Wall.parse({"from": (x0, y0), "to": (x1, y1), **more})


def chain(*points):
    return [wall(*points[i], *points[i + 1]) for i in range(len(points) - 1)]


def scene(*things, grid="square", **more):
    tokens = [thing for thing in things if isinstance(thing, Token)]
    walls = [thing for thing in things if isinstance(thing, Wall)]
    return Scene(grid if isinstance(grid, Grid) else Grid(type=grid), tokens, walls, **more)


def random_token(rng, name, span=8, **more):
    size = rng.choice([0.5, 1, 1, 1, 1, 2, 2, 3])
    x, y = (rng.randrange(span) + rng.choice([0, 0, 0, 0.25, 0.6]) for _ in "xy")
    usual = {
        "side": rng.choice(["party", "party", "foes", "foes", None]),
        "elevation": rng.choice([0, 0, 0, 0, 0, 5, 10, -5]),
        "depth": rng.choice([None, None, None, 1, 2]),
        "reach": rng.choice([None, None, 10, 15]),
    }
    return token(name, x, y, size=size, **usual | more)


def random_wall(rng, span=8):
    x, y, length = rng.randrange(span), rng.randrange(span), rng.choice([1, 2, 3, 20])
    dx, dy = rng.choice([(1, 0), (0, 1), (1, 0), (0, 1), (1, 1), (1, -1), (2, 1)])
    return wall(x, y, x + dx * length, y + dy * length, open=rng.random() < 0.1)


def stray_wall(rng, span=8):
    """A wall in general position: it ends on no line that a rule draws."""
    x, y = (rng.randrange(span * 1000) / 1000 for _ in "xy")
    return wall(x, y, *(round(v + rng.uniform(-3, 3), 3) for v in (x, y)))
