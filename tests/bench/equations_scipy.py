"""Solves one problem with SciPy or heyoka, for equations.bench.js."""

import json
import sys
import time

MU = 0.012277471


def arenstorf(x, y, vx, vy):
    earth = (1 - MU) * ((x + MU) ** 2 + y**2) ** -1.5
    moon = MU * ((x + MU - 1) ** 2 + y**2) ** -1.5
    return [
        vx,
        vy,
        x + 2 * vy - earth * (x + MU) - moon * (x + MU - 1),
        y - 2 * vx - (earth + moon) * y,
    ]


def lorenz(x, y, z):
    return [10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z]


def van_der_pol(x, v):
    return [v, 1000 * (1 - x * x) * v - x]


job = json.load(sys.stdin)
slope = {"arenstorf": arenstorf, "lorenz": lorenz, "van-der-pol": van_der_pol}[job["id"]]
start = [float(value) for value in job["start"]]
duration = float(job["duration"])
tolerance = job["tolerance"]


def timed(work):
    started = time.perf_counter()
    result = work()
    return 1000 * (time.perf_counter() - started), result


def with_scipy():
    from scipy.integrate import solve_ivp

    # Arithmetic is quicker on Python's floats than on NumPy's.
    def solve():
        return solve_ivp(
            lambda t, y: slope(*y.tolist()),
            (0, duration),
            start,
            method=job["method"],
            rtol=tolerance,
            atol=tolerance,
        )

    ms = min(timed(solve)[0] for _ in range(5))
    return {"ms": ms, "state": solve().y[:, -1].tolist()}


def with_heyoka():
    import heyoka

    variables = heyoka.make_vars(*(f"y{i}" for i in range(len(start))))
    system = list(zip(variables, slope(*variables)))
    compiling, solver = timed(lambda: heyoka.taylor_adaptive(system, start, tol=tolerance))

    def solve():
        solver.time = 0.0
        solver.state[:] = start
        return timed(lambda: solver.propagate_until(duration))[0]

    ms = min(solve() for _ in range(5))
    return {"ms": ms, "compiling": compiling, "state": solver.state.tolist()}


json.dump(with_heyoka() if job["method"] == "heyoka" else with_scipy(), sys.stdout)
