"""Choosing and explaining: policies, match odds and hints."""
