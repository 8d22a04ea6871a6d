"""Spreads evaluations, balance studies and sweeps of training runs over Ray: ``python -m pitwall.cluster --help``."""
