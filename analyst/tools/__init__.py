"""The tools that every planner, click and briefing calls."""
