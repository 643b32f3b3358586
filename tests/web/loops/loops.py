"""Loops as people write them, right and wrong, for two bodies in space.

python3 loops.py DIGITS prints a wide table for each, after a line "== NAME".
"""
import math
import random
import struct
import sys

G, DT, STEPS = 39.478, 0.004, 150
MASSES = [1.2, 0.45]


class Vector(tuple):
    def __add__(self, other):
        return Vector(a + b for a, b in zip(self, other))

    def __sub__(self, other):
        return self + other * -1

    def __mul__(self, factor):
        return Vector(a * factor for a in self)


def pull(here, there, mass, power=2):
    d = there - here
    return d * (G * mass / math.sqrt(sum(a * a for a in d)) ** (power + 1))


def pulls(x, power=2):
    return [pull(x[i], x[1 - i], MASSES[1 - i], power) for i in (0, 1)]


def moved(values, rates, dt):
    return [value + rate * dt for value, rate in zip(values, rates)]


def euler(x, v, dt, kept):
    return moved(x, v, dt), moved(v, pulls(x), dt)


def semi_implicit_euler(x, v, dt, kept):
    v = moved(v, pulls(x), dt)
    return moved(x, v, dt), v


def verlet(x, v, dt, kept):
    v = moved(v, kept.get("a") or pulls(x), dt / 2)
    x = moved(x, v, dt)
    kept["a"] = pulls(x)
    return x, moved(v, kept["a"], dt / 2)


def rk4(x, v, dt, kept, force=pulls):
    new_x, new_v, dx, dv = x, v, v, force(x)
    for weight, ahead in ((1, 0.5), (2, 0.5), (2, 1), (1, 0)):
        new_x, new_v = moved(new_x, dx, weight * dt / 6), moved(new_v, dv, weight * dt / 6)
        dx, dv = moved(v, dv, ahead * dt), force(moved(x, dx, ahead * dt))
    return new_x, new_v


def moved_in_force_loop(x, v, dt, kept):
    for i in (0, 1):
        a = pulls(x)[i]
        x[i] += v[i] * dt
        v[i] += a * dt
    return x, v


def others_frozen(x, v, dt, kept):
    return rk4(x, v, dt, kept, lambda at: [pull(at[i], x[1 - i], MASSES[1 - i]) for i in (0, 1)])


def stale_force(x, v, dt, kept):
    v = moved(v, kept.get("a") or pulls(x), dt)
    kept["a"] = pulls(x)
    return moved(x, v, dt), v


def force_not_cleared(x, v, dt, kept):
    kept["a"] = moved(pulls(x), kept["a"], 1) if kept else pulls(x)
    return moved(x, v, dt), moved(v, kept["a"], dt)


def own_mass(x, v, dt, kept):
    return rk4(x, v, dt, kept, lambda at: [pull(at[i], at[1 - i], MASSES[i]) for i in (0, 1)])


def wrong_power(x, v, dt, kept):
    v = moved(v, pulls(x, 3), dt)
    return moved(x, v, dt), v


def missing_dt(x, v, dt, kept):
    a = pulls(x)
    x = moved(moved(x, v, dt), a, 0.5 * dt)
    return x, moved(v, moved(a, pulls(x), 1), 0.5 * dt)


def damping_per_step(x, v, dt, kept):
    v = [speed * 0.998 for speed in moved(v, pulls(x), dt)]
    return moved(x, v, dt), v


def single_precision(x, v, dt, kept):
    def single(vectors):
        return [Vector(struct.unpack("3f", struct.pack("3f", *each))) for each in vectors]

    x, v = euler(x, v, dt, kept)
    return single(x), single(v)


def varying_dt(x, v, dt, kept):
    kept["dt"] = dt * random.uniform(0.5, 1.5)
    return semi_implicit_euler(x, v, kept["dt"], kept)


random.seed(1)
for loop in (
    euler, semi_implicit_euler, verlet, rk4, moved_in_force_loop, others_frozen, stale_force,
    force_not_cleared, own_mass, wrong_power, missing_dt, damping_per_step, single_precision,
    varying_dt,
):
    x = [Vector((-0.27, 0.0, 0.03)), Vector((0.73, 0.1, -0.05))]
    v = [Vector((0.1, -1.9, -0.3)), Vector((-0.4, 5.2, 0.9))]
    t, kept = 0.0, {}
    print("==", loop.__name__.replace("_", "-"))
    print("# time", *(f"{name}{i}" for i in (1, 2) for name in "m x y z vx vy vz".split()))
    for _ in range(STEPS + 1):
        row = [t] + [value for i in (0, 1) for value in (MASSES[i], *x[i], *v[i])]
        print(*(f"{value:.{sys.argv[1]}g}" for value in row))
        x, v = loop(x, v, DT, kept)
        t += kept.get("dt", DT)
