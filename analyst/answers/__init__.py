"""What a reader gets: findings in words, tables, charts and exports."""
