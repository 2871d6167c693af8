"""Giving orders."""
