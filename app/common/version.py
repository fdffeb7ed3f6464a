"""The installed version."""


def product_version() -> str:
    from importlib.metadata import version  # slow to load, and seldom needed

    return version("mahalanobis-lab")
