from hypothesis import HealthCheck, settings

# The same examples on every run and machine: a failure in CI must be repeatable at home.
settings.register_profile(
    "repeatable", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")
