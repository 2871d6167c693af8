"""Why fights end as they do: their endings, what came about in them, and when they were decided."""
