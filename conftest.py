import os

from hypothesis import HealthCheck, settings

# A progress bar appears only on a slow machine, so it must not count as a notebook's output.
os.environ["TQDM_DISABLE"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
