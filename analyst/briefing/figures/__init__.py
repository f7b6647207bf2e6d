"""What a briefing covers, which periods are like it, and its KPIs."""
