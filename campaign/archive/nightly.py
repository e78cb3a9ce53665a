"""The nightly backup."""


def due() -> list[int]:
    return []


def take(_id: int) -> None:
    pass
