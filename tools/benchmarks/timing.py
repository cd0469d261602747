from time import perf_counter


def seconds(job, *arguments):
    start = perf_counter()
    job(*arguments)
    return perf_counter() - start
