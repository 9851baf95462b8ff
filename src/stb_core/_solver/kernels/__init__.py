"""The compiled loops. Importing one of these modules imports numba and compiles its kernels."""
