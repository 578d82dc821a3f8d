"""Final Fantasy V: its generator, its tables, and the rules of an action and of a battle."""


def is_compiled() -> bool:
    """Whether the rules run as machine code. They give the same results either way."""
    from ransu.ff5.engine import rng

    return not rng.__file__.endswith((".py", ".pyc"))
