def finish(steps):
    """What one of the synthesiser's generators returns."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value
