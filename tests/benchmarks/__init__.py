"""The benchmarks of `make bench`: every module here but the harness is one."""
