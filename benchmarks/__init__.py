"""Accuracy and speed, measured beside the peers."""
