"""Finds the action that a sentence asks for, with a model or by a classifier."""
