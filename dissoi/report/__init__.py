"""A summary for readers: one HTML page, Markdown and a workbook."""
