"""Work counted in lines run and calls made, which no other load on the machine can change."""

import sys


def steps(job):
    count = 0

    def tally(_frame, _event, _argument):
        nonlocal count
        count += 1
        return tally

    job()  # fills the caches
    tracer, profiler = sys.gettrace(), sys.getprofile()
    sys.settrace(tally)
    sys.setprofile(tally)
    try:
        job()
    finally:
        sys.settrace(tracer)
        sys.setprofile(profiler)
    return count


def is_linear(job, size):
    """Each further `size` costs at most a quarter more than the one before. Quadratic work would cost twice as much."""
    small, medium, large = (steps(lambda times=times: job(size * times)) for times in (1, 2, 4))
    return large - medium <= 2.5 * (medium - small) + 200
