"""Measurements of speed and steadiness, which `plainly bench` reports."""
