"""Proof that can be rerun: questions with known answers, and traps for the guardrails."""
